#!/usr/bin/env python3
"""Times the diagnosis of 200 Nodes and 10,000 pods, beside a bare read, kubectl, sofka and k9s."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from time import monotonic

from harness import UPKEEL, Api, ControlPlane, Terminal, control_plane, environment, figure, median, print_table
from peers import PEER_SETTINGS, cpu_for_500, key_to_screen
from scale import measure_server
from workloads import EARLIER, REPLICAS, holding, pod_path, pod_status, top_up

SMALL, LARGE, LOST = 1_000, 10_000, 20
KINDS = {
    "nodes": "/api/v1",
    "pods": "/api/v1",
    "services": "/api/v1",
    "deployments": "/apis/apps/v1",
    "replicasets": "/apis/apps/v1",
    "endpointslices": "/apis/discovery.k8s.io/v1",
}
PEERS = {"sofka": ["sofka", "pods", "-A"], "k9s": ["k9s", "--splashless", "-A", "-c", "pods"]}


def run(command: list[str], env: dict[str, str]) -> tuple[float, float]:
    """Milliseconds, and peak MiB. It must exit 0, as `check` does only once it has read everything."""
    start, timed = monotonic(), ["time", "-f", "%M", *command]
    done = subprocess.run(timed, env=env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    return (monotonic() - start) * 1000, float(done.stderr.split()[-1]) / 1024


def cpu_for_updates(plane: ControlPlane, terminal: Terminal, size: int) -> float:
    api = Api(plane)
    terminal.wait(None, 10)  # the rest loads

    def annotate(sent: int) -> None:
        api.send("PATCH", pod_path(sent * 7 % size), {"metadata": {"annotations": {"bench": str(time.time())}}})

    return cpu_for_500(terminal, annotate)


def crash_to_screen(api: Api, terminal: Terminal, number: int) -> float | None:
    terminal.wait(None, 1)
    start = monotonic()
    api.send("PATCH", f"{pod_path(number)}/status", {"status": pod_status(number, crashes=True)})
    try:
        return terminal.wait(f"app-{number // REPLICAS} keeps crashing", 10, start)
    finally:
        api.send("PATCH", f"{pod_path(number)}/status", {"status": pod_status(number)})


def set_nodes(api: Api, are_ready: bool) -> None:
    """Plays the node controller for the first nodes and their pods."""
    lost = [{"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown", "lastTransitionTime": EARLIER}]
    for node in range(LOST):
        api.send(
            "PATCH",
            f"/api/v1/nodes/worker-{node}/status",
            {"status": {"conditions": holding("Ready") if are_ready else lost}},
        )
    unready = {"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": EARLIER}]}
    for number in (number for number in range(LARGE) if number % 200 < LOST):
        api.send("PATCH", f"{pod_path(number)}/status", {"status": pod_status(number) if are_ready else unready})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upkeel", default=str(UPKEEL))
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS), help="from PATH")
    parser.add_argument("--keep", type=Path, help="a folder that keeps each size's objects for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home, folder = Path(scratch, "home"), args.keep or Path(scratch)
        for path, text in PEER_SETTINGS.items():
            (home / path).parent.mkdir(parents=True)
            (home / path).write_text(text)
        with control_plane(folder / f"pods-{SMALL}") as plane:
            top_up(plane, SMALL)
            with closing(Terminal([args.upkeel], environment(plane, home))) as terminal:
                terminal.require("● live", 120)
                small_cpu = cpu_for_updates(plane, terminal, SMALL)
        with control_plane(folder / f"pods-{LARGE}") as plane:
            top_up(plane, LARGE)
            api, env = Api(plane), environment(plane, home)
            bare, checks = [], []
            for _ in range(5):
                bare.append(sum(measure_server(plane, f"{api_path}/{kind}") for kind, api_path in KINDS.items()))
                checks.append(run([args.upkeel, "check"], env))
            _, kubectl_memory = run(["kubectl", "get", ",".join(KINDS), "-A", "-o", "json"], env)
            peers = {}
            for name in args.peers:
                with closing(Terminal(PEERS[name], env)) as terminal:
                    terminal.require(r"app-\d+-", 120)
                    peers[name] = (cpu_for_updates(plane, terminal, LARGE), terminal.memory_mib())
            with closing(Terminal([args.upkeel], env)) as terminal:
                terminal.require("● live", 120)
                cpu = cpu_for_updates(plane, terminal, LARGE)
                crash = median(crash_to_screen(api, terminal, number) for number in range(0, 900, 100))
                memory = terminal.memory_mib()
                try:
                    set_nodes(api, are_ready=False)
                    terminal.require(rf"Findings \D?{LOST}\b", 30)
                    key = median(key_to_screen(terminal) for _ in range(15))
                finally:
                    set_nodes(api, are_ready=True)
    peer_cpu, peer_memory = (min(figures) for figures in zip(*peers.values()))
    measures = [
        ("`check`, ms, to a bare read", median(took for took, _ in checks), median(bare), 2),
        ("`check`, MiB, to `kubectl get`", median(used for _, used in checks), kubectl_memory, 0.04),
        ("Console, MiB, to the better peer", memory, peer_memory, 0.2),
        ("500 pod updates, CPU ms, to the better peer", cpu, peer_cpu, 0.1),
        ("The same, to its own with 1,000 pods", cpu, small_cpu, 1.5),
        ("A crash to its finding on screen, ms, to 250", crash, 250, 1),
    ]
    rows = [
        [what, figure(own), figure(other), f"{own / other:.3f}", f"≤ {most}" + ", **missed**" * (own / other > most)]
        for what, own, other, most in measures
    ]
    print_table(["Measure", "upkeel", "The other", "Ratio", "Target"], rows)
    print_table(["Peer", "CPU, ms", "Memory, MiB"], [[name, *map(figure, figures)] for name, figures in peers.items()])
    print(f"With {LOST} nodes lost there are {LOST} findings, and a key shows in {figure(key)} ms.")
    return 0 if all(own / other <= most for _, own, other, most in measures) else 1


if __name__ == "__main__":
    sys.exit(main())
