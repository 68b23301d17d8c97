#!/usr/bin/env python3
"""Runs upkeel, sofka and k9s in turn on fresh CSRs, and compares upkeel with the better peer."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from enum import Enum
from pathlib import Path
from time import monotonic

from harness import UPKEEL, Api, ControlPlane, Terminal, control_plane, environment, figure, median, print_table
from kubelets import ANY_CSR, CSRS, NODES, create_csr, csr_name, top_up


class Measure(Enum):
    FIRST_ROW = "Start to first row, ms"
    CHANGE = "Change to screen, ms"
    KEY = "Key to screen, ms"
    IDLE = "CPU in 10 idle seconds, ms"
    UPDATES = "CPU for 500 updates, ms"
    TURNOVER = "CPU for 250 new and 250 deleted CSRs, ms"
    MEMORY = "Peak memory, MiB"


Figures = dict[Measure, float]
SIZES = (500, 5_000, 50_000)
# The highest ratio to the better peer, at each size.
TARGETS = {
    Measure.FIRST_ROW: (1.0, 1.0, 1.0),
    Measure.CHANGE: (1.2, 0.8, 0.2),
    Measure.KEY: (1.0, 1.0, 1.0),
    Measure.IDLE: (1.0, 1.0, 1.0),
    Measure.UPDATES: (1.0, 0.2, 0.05),
    Measure.MEMORY: (0.75, 0.6, 0.4),
}
# Neither peer may look for a newer release of itself.
PEER_SETTINGS = {
    ".config/k9s/config.yaml": "k9s:\n  skipLatestRevCheck: true\n",
    ".config/sofka/config.toml": "update_check = false\n",
}


def first_row(terminal: Terminal) -> float:
    return terminal.require(ANY_CSR, 120, terminal.started)


def cpu_for_500(terminal: Terminal, write: Callable[[int], object]) -> float:
    """50 writes a second."""
    before, start = terminal.cpu_ms(), monotonic()
    for sent in range(500):
        write(sent)
        time.sleep(max(0, start + (sent + 1) / 50 - monotonic()))
    return terminal.cpu_ms() - before


def key_to_screen(terminal: Terminal) -> float | None:
    terminal.wait(None, random.uniform(0.05, 0.15))
    return terminal.wait("", 10, terminal.press(b"\x1b[B"))


def change_to_screen(terminal: Terminal, api: Api) -> float | None:
    terminal.wait(None, random.uniform(0.1, 2.1))  # a random phase against k9s's 2 s refresh
    name, start = f"probe-{os.urandom(3).hex()}", monotonic()
    create_csr(api, name, 0)
    try:
        return terminal.wait(name, 30, start)
    finally:
        api.send("DELETE", f"{CSRS}/{name}")


def measure(plane: ControlPlane, command: list[str], env: dict[str, str], size: int) -> Figures:
    starts = []
    for _ in range(4):
        with closing(Terminal(command, env)) as terminal:
            starts.append(first_row(terminal))
        time.sleep(0.3 + size / 50_000)  # the server finishes the list that was cut off
    with closing(Terminal(command, env)) as terminal:
        figures = {Measure.FIRST_ROW: median([*starts, first_row(terminal)])}
        terminal.wait(None, 8 + size / 10_000)  # the rest loads, and passing messages end
        before = terminal.cpu_ms()
        terminal.wait(None, 10)
        figures[Measure.IDLE] = terminal.cpu_ms() - before
        figures[Measure.KEY] = median(key_to_screen(terminal) for _ in range(31))

        api = Api(plane)

        def annotate(sent: int) -> None:
            patch = {"metadata": {"annotations": {"bench": str(time.time())}}}
            api.send("PATCH", f"{CSRS}/{csr_name(sent % size)}", patch)

        def come_or_go(sent: int) -> None:
            if sent < 250:
                create_csr(api, f"brief-{sent}", sent % NODES)
            else:
                api.send("DELETE", f"{CSRS}/brief-{sent - 250}")

        figures[Measure.UPDATES] = cpu_for_500(terminal, annotate)
        terminal.wait(None, 1)
        figures[Measure.TURNOVER] = cpu_for_500(terminal, come_or_go)
        terminal.wait(None, 2)
        for key in b"/probe\r":
            terminal.wait("", 2, terminal.press(bytes([key])))
            terminal.wait(None, 0.15)
        # With few CSRs, the server's own time varies by more than the programs differ.
        changes = 61 if size == SIZES[0] else 9
        figures[Measure.CHANGE] = median(change_to_screen(terminal, api) for _ in range(changes))
        figures[Measure.MEMORY] = terminal.memory_mib()
    return figures


def require_verdicts(upkeel: str, env: dict[str, str]) -> None:
    """upkeel is only timed on CSRs for which it does all its checks."""
    listed = subprocess.run([upkeel, "get", "csr", "-o", "json"], env=env, check=True, capture_output=True)
    verdicts = {item["verdict"] for item in json.loads(listed.stdout)["items"]}
    if verdicts != {"verified"}:
        raise RuntimeError(f"every CSR should be verified, but the verdicts are {verdicts}")


def report(size: int, results: dict[str, Figures]) -> bool:
    """Returns whether every target holds."""
    rows, holds = [], True
    for what in Measure:
        best = min((figures[what] for name, figures in results.items() if name != "upkeel"), default=None)
        ratio = None if best is None else results["upkeel"][what] / best
        target = TARGETS[what][SIZES.index(size)] if what in TARGETS else None
        is_missed = ratio is not None and target is not None and ratio > target
        holds &= not is_missed
        goal = "" if target is None else f"≤ {target}" + ", **missed**" * is_missed
        values = [figure(figures[what]) for figures in results.values()]
        rows.append([what.value, *values, "" if ratio is None else f"{ratio:.2f}", goal])
    print_table([f"{size:,} CSRs", *results, "Ratio", "Target"], rows)
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upkeel", default=str(UPKEEL))
    parser.add_argument("--peers", nargs="*", choices=["sofka", "k9s"], default=["sofka", "k9s"], help="from PATH")
    parser.add_argument("--sizes", nargs="+", type=int, choices=SIZES, default=SIZES)
    args = parser.parse_args()
    commands = {"upkeel": [args.upkeel, "--pane", "csr"]}
    peers = {"sofka": ["sofka", "certificatesigningrequests"], "k9s": ["k9s", "--splashless", "-c", "csr"]}
    commands |= {name: peers[name] for name in args.peers}
    holds = True
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        for path, text in PEER_SETTINGS.items():
            (home / path).parent.mkdir(parents=True)
            (home / path).write_text(text)
        for size in args.sizes:
            results = {}
            for name, command in commands.items():
                # Each program meets a pile-up that has only just been made, with ages in seconds in sight.
                with tempfile.TemporaryDirectory() as folder, control_plane(Path(folder)) as plane:
                    env = environment(plane, home)
                    top_up(plane, size)
                    results[name] = measure(plane, command, env, size)
                    require_verdicts(args.upkeel, env)
            holds &= report(size, results)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
