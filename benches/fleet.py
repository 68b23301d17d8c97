#!/usr/bin/env python3
"""Compares 50 clusters of 1,000 pods with one, and updates among 5,000 Applications with those among 500.

One API server stands behind a relay for each cluster. The Applications need $UPKEEL_UPSTREAM.
"""

import argparse
import asyncio
import json
import multiprocessing
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from harness import (
    UPKEEL,
    Api,
    ControlPlane,
    Terminal,
    control_plane,
    environment,
    figure,
    in_parallel,
    median,
    print_table,
)
from peers import cpu_for_500
from scale import APPLICATIONS, application, install_kinds, load_applications
from workloads import top_up

PODS, DEAD, FROZEN = 1_000, 3, 2
FEW_APPLICATIONS, MANY_APPLICATIONS = 500, 5_000
CANNOT_TELL = 3


@dataclass(frozen=True)
class Ratio:
    title: str
    own: float
    other: float
    most: float

    def holds(self) -> bool:
        return self.own / self.other <= self.most

    def row(self) -> list[str]:
        target = f"≤ {self.most}" + ", **missed**" * (not self.holds())
        return [self.title, figure(self.own), figure(self.other), f"{self.own / self.other:.2f}", target]


async def pour(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with closing(sink), suppress(OSError):
        while data := await source.read(1 << 16):
            sink.write(data)
            await sink.drain()


def relay(listeners: list[socket.socket], port: int) -> None:
    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.gather(pour(reader, to_server), pour(from_server, writer))

    async def serve() -> None:
        servers = [await asyncio.start_server(join, sock=listener) for listener in listeners]
        await asyncio.gather(*(server.serve_forever() for server in servers))

    asyncio.run(serve())


@contextmanager
def clusters(plane: ControlPlane, count: int) -> Iterator[dict[str, int]]:
    """Each context's port. The dead refuse a connection, and the frozen take it and say nothing. They sort first."""
    names = [f"dead-{n}" for n in range(DEAD)] + [f"frozen-{n}" for n in range(FROZEN)]
    names += [f"well-{n:02}" for n in range(count - len(names))]
    with ExitStack() as stack:
        sockets = {name: stack.enter_context(socket.socket()) for name in names}
        for name, own in sockets.items():
            own.bind(("127.0.0.1", 0))
            if not name.startswith("dead"):
                own.listen(1024)
        well = [own for name, own in sockets.items() if name.startswith("well")]
        relays = multiprocessing.get_context("fork").Process(target=relay, args=(well, plane.port), daemon=True)
        relays.start()
        stack.callback(relays.kill)
        yield {name: own.getsockname()[1] for name, own in sockets.items()}


def write_kubeconfig(path: Path, plane: ControlPlane, ports: dict[str, int]) -> None:
    trust = {"certificate-authority": str(plane.folder / "certs/apiserver.crt")}
    servers = {name: trust | {"server": f"https://127.0.0.1:{port}"} for name, port in ports.items()}
    kubeconfig = {
        "clusters": [{"name": name, "cluster": server} for name, server in servers.items()],
        "users": [{"name": "admin", "user": {"token": "admin-token"}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": "admin"}} for name in ports],
        "current-context": "well-00",
    }
    path.write_text(json.dumps(kubeconfig))


def start(command: list[str], env: dict[str, str], whole: str | None) -> tuple[float, float]:
    """Milliseconds to the first live cluster, and the peak MiB once `whole` shows."""
    with closing(Terminal(command, env)) as terminal:
        first = terminal.require(r"● live|\d+ with no error", 60, terminal.started)
        if whole:
            terminal.require(whole, 180)
            terminal.wait(None, 3)
        memory = terminal.memory_mib()
    time.sleep(0.5)  # the server finishes the lists that were cut off
    return first, memory


def timed_check(command: list[str], env: dict[str, str], code: int) -> tuple[float, bytes]:
    began = monotonic()
    done = subprocess.run([*command, "-o", "json"], env=env, check=False, capture_output=True)
    if done.returncode != code:
        raise RuntimeError(f"{command} exited {done.returncode}, not {code}: {done.stderr.decode()}")
    return (monotonic() - began) * 1000, done.stdout


def many_clusters(upkeel: str, folder: Path, home: Path, count: int) -> list[Ratio]:
    with control_plane(folder / f"pods-{PODS}") as plane:
        top_up(plane, PODS)
        with clusters(plane, count) as ports:
            write_kubeconfig(home / "kubeconfig", plane, ports)
            env = environment(plane, home) | {"KUBECONFIG": str(home / "kubeconfig")}
            well = [name for name in ports if name.startswith("well")]
            timed_check([upkeel, "check"], env, 0)  # the server fills its caches
            ones = [start([upkeel], env, None) for _ in range(5)]
            firsts = [start([upkeel, "fleet"], env, None)[0] for _ in range(4)]
            first, memory = start([upkeel, "fleet"], env, rf"{DEAD + FROZEN} cannot be told +{len(well)} with no error")
            together, printed = timed_check([upkeel, "check", "--all-contexts"], env, CANNOT_TELL)
            in_turn = [
                timed_check([upkeel, "check", "--context", name], env, 0 if name in well else CANNOT_TELL)[0]
                for name in ports
            ]
    found_well = [cluster["context"] for cluster in json.loads(printed)["clusters"] if cluster["state"] == "ok"]
    if found_well != well:
        raise RuntimeError(f"check --all-contexts should find {well} in order, but found {found_well}")
    return [
        Ratio(f"{count} clusters, MiB, to one", memory, median(used for _, used in ones), 10),
        Ratio("Their first live row, ms, to one's start", median([*firsts, first]), median(t for t, _ in ones), 2),
        Ratio("`check --all-contexts`, ms, to checking them in turn", together, sum(in_turn), 0.5),
    ]


def cpu_for_updates(upkeel: str, plane: ControlPlane, home: Path, size: int) -> float:
    """Argo CD's controller writes the time of each comparison, and now and then a new state."""
    api = Api(plane)

    def reconcile(sent: int) -> None:
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        status = {"reconciledAt": now, "health": {"status": "Healthy" if sent % 10 else "Progressing"}}
        api.send("PATCH", f"{APPLICATIONS}/app-{sent * 7 % size}", {"status": status})

    with closing(Terminal([upkeel, "--pane", "argocd"], environment(plane, home))) as terminal:
        terminal.require("● live", 180)
        terminal.wait(None, 2)
        used = cpu_for_500(terminal, reconcile)

    def restore(api: Api, sent: int) -> None:
        index = sent * 7 % size
        api.send("PATCH", f"{APPLICATIONS}/app-{index}", {"status": application(index)["status"]})

    in_parallel(plane, range(0, 500, 10), restore)
    return used


def many_applications(upkeel: str, folder: Path, home: Path) -> list[Ratio]:
    used = {}
    for size in (FEW_APPLICATIONS, MANY_APPLICATIONS):
        with control_plane(folder / f"applications-{size}") as plane:
            install_kinds(plane)
            if Api(plane).count(APPLICATIONS) < size:
                load_applications(plane, size)
            used[size] = cpu_for_updates(upkeel, plane, home, size)
    title = f"CPU for 500 updates among {MANY_APPLICATIONS:,} Applications, ms, to that among {FEW_APPLICATIONS}"
    return [Ratio(title, used[MANY_APPLICATIONS], used[FEW_APPLICATIONS], 1.5)]


def main() -> int:
    parts = ["clusters", "applications"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upkeel", default=str(UPKEEL))
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--clusters", type=int, default=50, choices=range(DEAD + FROZEN + 1, 100), metavar="N")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the objects for the next run")
    args = parser.parse_args()
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        if "clusters" in args.parts:
            ratios += many_clusters(args.upkeel, args.keep or home, home, args.clusters)
        if "applications" in args.parts:
            ratios += many_applications(args.upkeel, args.keep or home, home)
    print_table(["Measure", "Many", "The other", "Ratio", "Target"], [ratio.row() for ratio in ratios])
    return 0 if all(ratio.holds() for ratio in ratios) else 1


if __name__ == "__main__":
    sys.exit(main())
