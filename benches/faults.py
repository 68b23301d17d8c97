#!/usr/bin/env python3
"""Times how soon the console tells of each fault and recovers, and what refusing an oversized file costs.

  benches/faults.py [--upkeel PATH] [--rounds N] [--only outages|limits]

It starts its own control plane on loopback, and exits 1 if a figure misses its target.
"""

import argparse
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from harness import UPKEEL, Api, ControlPlane, Terminal, control_plane, environment, median, print_table
from kubelets import ANY_CSR, CSRS, create_csr, top_up

PATIENCE = 90
LIVE, STALE = "● live", "stale"
# Seconds, for each measure that has a target.
TARGETS = {
    "Killed: stale": 3,
    "Restarted: live": 5,
    "Frozen: stale": 10,
    "Thawed: live": 5,
    "Connection silent: stale": 10,
    "Network gone: stale": 10,
    "Network back: live": 5,
}
LIMIT_SECONDS, LIMIT_MIB = 1, 200
MIB = 1 << 20


class Relay:
    """Passes TCP on to the API server. A connection that it has silenced stays open and never speaks again."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self.listener.getsockname()[1]
        self.era = 0
        self.is_cut = False
        self.held: list[socket.socket] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self) -> None:
        self.era += 1

    def _accept(self) -> None:
        while True:
            client = self.listener.accept()[0]
            self.held.append(client)
            if self.is_cut:
                continue
            try:
                server = socket.create_connection(("127.0.0.1", self.server_port))
            except OSError:
                client.close()
                continue
            for source, sink in (client, server), (server, client):
                threading.Thread(target=self._pass, args=(source, sink, self.era), daemon=True).start()

    def _pass(self, source: socket.socket, sink: socket.socket, era: int) -> None:
        with suppress(OSError):
            while (data := source.recv(65536)) and era == self.era:
                sink.sendall(data)
        if era == self.era:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)


class Stage:
    """A console on the CSR pane, and the faults that can be done to it."""

    def __init__(self, plane: ControlPlane, upkeel: Path, home: Path) -> None:
        self.plane, self.relay = plane, Relay(plane.port)
        self.kubeconfig = home / "kubeconfig"
        self.login = plane.kubeconfig.read_text().replace(f":{plane.port}", f":{self.relay.port}")
        self.command = [str(upkeel), "--pane", "csr"]
        self.env = environment(plane, home) | {"KUBECONFIG": str(self.kubeconfig)}
        self.kubeconfig.write_text(self.login)
        self.console = Terminal(self.command, self.env)
        self.console.require(f"(?s){LIVE}.*{ANY_CSR}", PATIENCE)
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def close(self) -> None:
        self.console.close()

    def note(self, measure: str, pattern: str, since: float) -> None:
        self.seconds[measure].append(self.console.require(pattern, PATIENCE, since) / 1000)

    def pause(self, at_least: float = 1) -> float:
        """Waits into a random phase of every timer, and returns the time."""
        self.console.wait(None, at_least + random.uniform(0, 3))
        return monotonic()

    def kill(self) -> None:
        since = self.pause()
        os.kill(self.plane.server_pid(), signal.SIGKILL)
        self.note("Killed: stale", STALE, since)
        self.pause()
        starting = threading.Thread(target=self.plane.up)
        starting.start()
        since = ready_at(self.plane)
        starting.join()
        # The console may be live a moment before the server calls itself ready.
        began = self.console.started
        live = began + self.console.require(LIVE, PATIENCE, began) / 1000
        self.seconds["Restarted: live"].append(max(0, live - since))

    def freeze(self) -> None:
        since = self.pause()
        os.kill(self.plane.server_pid(), signal.SIGSTOP)
        try:
            self.note("Frozen: stale", STALE, since)
            self.note("Frozen: a key is answered", "Help", self.console.press(b"?"))
            self.console.press(b"\x1b")
            since = self.pause(10)
        finally:
            os.kill(self.plane.server_pid(), signal.SIGCONT)
        self.note("Thawed: live", LIVE, since)

    def silence(self) -> None:
        since, name = self.pause(), f"unseen-{os.urandom(3).hex()}"
        self.relay.silence()
        create_csr(Api(self.plane), name, 0)
        self.note("Connection silent: stale", STALE, since)
        self.note("Connection silent: the missed change shows", name, since)
        Api(self.plane).send("DELETE", f"{CSRS}/{name}")

    def cut(self) -> None:
        since = self.pause()
        self.relay.is_cut = True
        self.relay.silence()
        self.note("Network gone: stale", STALE, since)
        since = self.pause(15)
        self.relay.is_cut = False
        self.note("Network back: live", LIVE, since)

    def log_in(self) -> None:
        self.console.close()
        self.kubeconfig.write_text(self.login.replace("admin-token", "expired"))
        self.console = Terminal(self.command, self.env)
        self.console.require("rejected the credentials", PATIENCE)
        since = self.pause()
        self.kubeconfig.write_text(self.login)
        self.note("New token: live", LIVE, since)


def ready_at(plane: ControlPlane) -> float:
    deadline = monotonic() + PATIENCE
    while monotonic() < deadline:
        with suppress(OSError):
            connection = Api(plane).connection
            connection.request("GET", "/readyz", headers={"Authorization": "Bearer admin-token"})
            if connection.getresponse().status == 200:
                return monotonic()
        time.sleep(0.1)
    raise RuntimeError("the API server did not come back")


def outages(upkeel: Path, rounds: int, folder: Path) -> bool:
    with control_plane(folder / "plane") as plane:
        top_up(plane, 20)
        with closing(Stage(plane, upkeel, folder)) as stage:
            for _ in range(rounds):
                for fault in stage.kill, stage.freeze, stage.silence, stage.cut, stage.log_in:
                    fault()
    rows = [
        [measure, f"{median(samples):.2f}", f"{max(samples):.2f}", str(TARGETS.get(measure, ""))]
        for measure, samples in stage.seconds.items()
    ]
    print_table(["Measure", "Median, s", "Worst, s", "Target, s"], rows)
    return all(max(stage.seconds[measure]) <= target for measure, target in TARGETS.items())


def filled(head: str, item: Callable[[int], str], tail: str = "") -> str:
    """Just under the limit on size, so that another limit has to stop it."""
    return head + "".join(map(item, range((8 * MIB - 100) // len(item(0))))) + tail


def oversized() -> dict[str, str]:
    levels = (f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 30))
    return {
        "9 MiB": "#" * 9 * MIB,
        "Nested lists": "[" * MIB,
        "Nested block lists": "- " * MIB,
        "Alias bomb": "a0: &a0 {k: v}\n" + "".join(levels),
        "Numbers on one line": filled("[", lambda _: "1,", "1]"),
        "Small mappings": filled("", lambda _: "- a: {b: 1}\n"),
        "Lists of one": filled("", lambda _: "- [[[[[[[[1]]]]]]]]\n"),
        "Keys": filled("", lambda index: f"k{index:07}: 1\n"),
        "Documents": filled("", lambda _: "--- 1\n"),
    }


def refusal(command: list[str], home: Path) -> tuple[float, float]:
    """Seconds and peak MiB. GNU time is the parent, since a child's peak starts at its parent's size."""
    # A reader that has lost its limit must not take the machine down.
    capped = ["prlimit", f"--data={1024 * MIB}", f"--cpu={PATIENCE // 2}", *command]
    timed = ["/usr/bin/time", "--quiet", "--format=%e %M", *capped]
    ran = subprocess.run(timed, env={"HOME": str(home)}, capture_output=True, text=True, timeout=PATIENCE, check=False)
    if ran.returncode != 2:
        raise RuntimeError(f"{command} exited with {ran.returncode}: {ran.stderr[-400:]}")
    seconds, kib = ran.stderr.split()[-2:]
    return float(seconds), int(kib) / 1024


def limits(upkeel: Path, folder: Path) -> bool:
    files = {"Endless": Path("/dev/zero")}
    for index, (name, text) in enumerate(oversized().items()):
        files[name] = folder / f"{index}.yaml"
        files[name].write_text(text)
    readers = [["validate"], ["check", "--kubeconfig"], ["--theme"], ["--keymap"]]
    worst = {}
    for name, file in files.items():
        costs = [refusal([str(upkeel), *reader, str(file)], folder) for reader in readers]
        worst[name] = max(seconds for seconds, _ in costs), max(mib for _, mib in costs)
    print_table(["File", "Worst, s", "Peak, MiB"], ([name, f"{s:.2f}", f"{m:.0f}"] for name, (s, m) in worst.items()))
    return all(seconds <= LIMIT_SECONDS and mib < LIMIT_MIB for seconds, mib in worst.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--upkeel", type=Path, default=UPKEEL)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=["outages", "limits"])
    args = parser.parse_args()
    upkeel, met = args.upkeel.resolve(), []
    with tempfile.TemporaryDirectory() as folder:
        if args.only != "limits":
            met.append(outages(upkeel, args.rounds, Path(folder)))
        if args.only != "outages":
            met.append(limits(upkeel, Path(folder)))
    print(f"Load average {os.getloadavg()[0]:.1f}. {'Every target is met.' if all(met) else 'A target is missed.'}")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
