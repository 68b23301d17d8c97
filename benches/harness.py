"""What the benchmarks share: a control plane on loopback, a client for it, and a timed terminal. Linux only."""

import fcntl
import http.client
import json
import os
import queue
import re
import socket
import ssl
import statistics
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import pyte

Json = dict[str, Any]
T = TypeVar("T")
ROOT = Path(__file__).resolve().parent.parent
UPKEEL = ROOT / "target/release/upkeel"

REPLIES = {
    b"[6n": b"[1;1R",
    b"[5n": b"[0n",
    b"[c": b"[?62;22c",
    b"[0c": b"[?62;22c",
    b"[>c": b"[>1;10;0c",
    b"[>0c": b"[>1;10;0c",
    b"]10;?": b"]10;rgb:ffff/ffff/ffff\a",
    b"]11;?": b"]11;rgb:0000/0000/0000\a",
}
QUERY = re.compile(b"\x1b(" + b"|".join(map(re.escape, REPLIES)) + b")")
UNFINISHED = re.compile(rb"\x1b(\[[0-?]*[ -/]*|\][0-9;]*)?\Z")
# Colours cost pyte time and it misreads private sequences; neither moves any text.
IGNORED = re.compile(rb"\x1b\[(?:[0-9;:]*m|[<=>?][0-9;]*[ -/]*[@-~])")

# Keeps the reader's timestamps prompt while pyte is parsing.
sys.setswitchinterval(0.0005)


class ControlPlane:
    """etcd and kube-apiserver in a folder. A folder that was used before keeps its objects and its port."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.kubeconfig = self.folder / "kubeconfig"
        known = self.kubeconfig.exists() and re.search(r"127\.0\.0\.1:(\d+)", self.kubeconfig.read_text())
        self.port = int(known[1]) if known else free_ports(3)

    def up(self) -> None:
        self._script("up", str(self.port))

    def down(self) -> None:
        self._script("down")

    def server_pid(self) -> int:
        return int((self.folder / "apiserver.pid").read_text())

    def _script(self, verb: str, *rest: str) -> None:
        command = [str(ROOT / "tests/control-plane.sh"), verb, str(self.folder), *rest]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"NO_CONTROLLERS": "1"})


@contextmanager
def control_plane(folder: Path) -> Iterator[ControlPlane]:
    plane = ControlPlane(folder)
    try:
        plane.up()
        yield plane
    finally:
        plane.down()


def free_ports(count: int) -> int:
    """The first of a run of free ports, below the range that the kernel hands to clients."""

    def is_free(port: int) -> bool:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return True
        return False

    firsts = range(12000 + os.getpid() % 500 * 8, 20000, count)
    return next(first for first in firsts if all(map(is_free, range(first, first + count))))


class Api:
    """One keep-alive connection to a control plane, as its administrator."""

    def __init__(self, plane: ControlPlane) -> None:
        tls = ssl.create_default_context(cafile=plane.folder / "certs/apiserver.crt")
        self.connection = http.client.HTTPSConnection("127.0.0.1", plane.port, timeout=90, context=tls)

    def send(self, verb: str, path: str, body: Json | None = None, node: str = "") -> Json:
        """An object that exists already is no error."""
        kind = "merge-patch+json" if verb == "PATCH" else "json"
        headers = {"Authorization": "Bearer admin-token", "Content-Type": f"application/{kind}"}
        if node:
            headers |= {"Impersonate-User": f"system:node:{node}", "Impersonate-Group": "system:nodes"}
        try:
            self.connection.request(verb, path, json.dumps(body).encode() if body else None, headers)
            reply = self.connection.getresponse()
            data = reply.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        if reply.status >= 300 and reply.status != http.HTTPStatus.CONFLICT:
            raise RuntimeError(f"{verb} {path}: {reply.status} {data[:400]!r}")
        parsed: Json = json.loads(data)
        return parsed

    def count(self, path: str) -> int:
        page = self.send("GET", f"{path}?limit=1")
        return len(page["items"]) + int(page["metadata"].get("remainingItemCount", 0))


def in_parallel(plane: ControlPlane, items: Sequence[T], write: Callable[[Api, T], object]) -> None:
    workers = 16

    def share(offset: int) -> None:
        api = Api(plane)
        for item in items[offset::workers]:
            write(api, item)

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(share, range(workers)))


def environment(plane: ControlPlane, home: Path) -> dict[str, str]:
    """Nothing of the user's own: no proxy, settings or credentials."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "USER": "bench",
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
        "KUBECONFIG": str(plane.kubeconfig),
    }


class Terminal:
    """A child on a 200x50 pseudo-terminal. Output is timed on arrival and only parsed afterwards."""

    def __init__(self, command: Sequence[str], env: dict[str, str]) -> None:
        self.fd, tty = os.openpty()
        termios.tcsetwinsize(tty, (50, 200))
        self.screen = pyte.Screen(200, 50)
        self.stream = pyte.ByteStream(self.screen)
        self.chunks: queue.Queue[tuple[float, bytes]] = queue.Queue()
        self.started = monotonic()
        self.child = subprocess.Popen(
            command,
            stdin=tty,
            stdout=tty,
            stderr=tty,
            env=env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # noqa: PLW1509 (takes no lock)
        )
        os.close(tty)
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        held = b""
        with suppress(OSError):  # EIO once the child is gone
            while data := os.read(self.fd, 65536):
                at, data = monotonic(), held + data
                cut = match.start() if (match := UNFINISHED.search(data)) else len(data)
                data, held = data[:cut], data[cut:]
                for query in QUERY.findall(data):
                    os.write(self.fd, b"\x1b" + REPLIES[query])
                self.chunks.put((at, data))

    def text(self) -> str:
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    def wait(self, pattern: str | None, seconds: float, since: float = 0) -> float | None:
        """Milliseconds from `since` to the output that shows `pattern`. "" is any output, and None just waits."""
        deadline = monotonic() + seconds
        while (left := deadline - monotonic()) > 0:
            if self.child.poll() is not None:
                raise RuntimeError(f"the command exited with status {self.child.returncode}:\n{self.text()}")
            with suppress(queue.Empty):
                at, data = self.chunks.get(timeout=min(left, 0.5))
                self.stream.feed(IGNORED.sub(b"", data))
                if pattern is not None and at >= since and (not pattern or re.search(pattern, self.text())):
                    return (at - since) * 1000
        return None

    def require(self, pattern: str, seconds: float, since: float = 0) -> float:
        waited = self.wait(pattern, seconds, since)
        if waited is None:
            raise RuntimeError(f"{pattern!r} did not appear in {seconds} s:\n{self.text()}")
        return waited

    def press(self, keys: bytes) -> float:
        at = monotonic()
        os.write(self.fd, keys)
        return at

    def cpu_ms(self) -> float:
        clock = ~self.child.pid << 3 | 2  # what clock_getcpuclockid(3) returns on Linux
        return time.clock_gettime(clock) * 1000

    def memory_mib(self, field: str = "VmHWM") -> float:
        """The peak by default. VmRSS is the present."""
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.child.kill()
        self.child.wait(10)
        self.reader.join(2)
        os.close(self.fd)


def median(samples: Iterable[float | None]) -> float:
    """A sample that timed out counts as the slowest."""
    return statistics.median(float("inf") if sample is None else sample for sample in samples)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 3 else f"{value:.2f}"


def print_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
