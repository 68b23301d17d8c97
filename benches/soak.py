#!/usr/bin/env python3
"""Keeps the console open on 5,000 CSRs through churn and outages, and shows its memory minute by minute."""

import argparse
import itertools
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from time import monotonic

from harness import UPKEEL, Api, ControlPlane, Terminal, control_plane, environment, figure, median, print_table
from kubelets import CSRS, NODES, create_csr, csr_name, top_up

SIZE = 5_000
# Between the second quarter of the run and the last. The first holds the first relist, which needs two lists at once.
MOST_GROWTH = 1.1
KEYS = [b"j", b"1", b"2", b"5", b"4", b"G", b"g"]


def churn(plane: ControlPlane, terminal: Terminal, rounds: Iterator[int], until: float) -> None:
    """Each round replaces the oldest CSR, changes another and a Node, and presses a key."""
    api = Api(plane)
    while monotonic() < until:
        number = next(rounds)
        touch = {"metadata": {"annotations": {"bench": str(number)}}}
        create_csr(api, csr_name(SIZE + number), number % NODES)
        api.send("DELETE", f"{CSRS}/{csr_name(number)}")
        api.send("PATCH", f"{CSRS}/{csr_name(number + SIZE // 2)}", touch)
        api.send("PATCH", f"/api/v1/nodes/worker-{number % NODES}", touch)
        if number % 10 == 0:
            terminal.press(KEYS[number // 10 % len(KEYS)])
        terminal.wait(None, 0.15)


def outage(plane: ControlPlane, terminal: Terminal, is_freeze: bool) -> None:
    server = plane.server_pid()
    os.kill(server, signal.SIGSTOP if is_freeze else signal.SIGKILL)
    terminal.require("stale", 30)
    terminal.wait(None, 5)
    if is_freeze:
        os.kill(server, signal.SIGCONT)
    plane.up()
    terminal.require("● live", 60)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upkeel", default=str(UPKEEL))
    parser.add_argument("--minutes", type=int, default=20, choices=range(4, 1000), metavar="N")
    args = parser.parse_args()
    memory, rounds = [], itertools.count()
    with tempfile.TemporaryDirectory() as scratch, control_plane(Path(scratch, "plane")) as plane:
        top_up(plane, SIZE)
        with closing(Terminal([args.upkeel, "--pane", "csr"], environment(plane, Path(scratch)))) as terminal:
            terminal.require("● live", 60)
            start = monotonic()
            for minute in range(args.minutes):
                if minute % 2:
                    outage(plane, terminal, is_freeze=minute % 4 == 3)
                churn(plane, terminal, rounds, start + 60 * (minute + 1))
                memory.append(terminal.memory_mib("VmRSS"))
    print_table(["Minute", *(str(minute + 1) for minute in range(args.minutes))], [["MiB", *map(figure, memory)]])
    quarter = args.minutes // 4
    growth = median(memory[-quarter:]) / median(memory[quarter : 2 * quarter])
    print(f"{next(rounds) * 4:,} changes and {args.minutes // 2} outages. Growth: ×{growth:.2f}")
    return 0 if growth <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
