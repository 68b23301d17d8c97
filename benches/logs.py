#!/usr/bin/env python3
"""Times the keys of the log viewer while a pod is quiet and while it floods, and reports the peak memory.

  benches/logs.py [--upkeel PATH] [--seconds N]

It starts its own control plane on loopback, and plays the kubelet.
"""

import argparse
import multiprocessing
import socket
import ssl
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from pathlib import Path
from time import monotonic

from harness import UPKEEL, Api, Terminal, control_plane, environment, figure, median, print_table

# Its `key=` and `@` send every line through the redaction's expressions.
LINE = 'level=info msg="reconciled" key=team-a/orders image=example.com/app@sha256:0123456789abcdef took=12ms\n'
BATCH = 500
PATIENCE = 60


def serve_logs(listener: socket.socket, certs: Path, floods: Event, sent: "Synchronized[int]") -> None:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certs / "apiserver.crt", certs / "apiserver.key")
    while True:
        with suppress(OSError), tls.wrap_socket(listener.accept()[0], server_side=True) as stream:
            stream.recv(65536)
            stream.sendall(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
            while True:
                stream.sendall(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ} {LINE}".encode() * BATCH)
                sent.value += BATCH
                floods.wait()


def create_pod(api: Api, kubelet_port: int) -> None:
    status = {
        "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
    }
    api.send("POST", "/api/v1/nodes", {"metadata": {"name": "node"}, "status": status})
    pods = "/api/v1/namespaces/default/pods"
    spec = {"nodeName": "node", "containers": [{"name": "app", "image": "app"}]}
    api.send("POST", pods, {"metadata": {"name": "chatty"}, "spec": spec})
    api.send("PATCH", f"{pods}/chatty/status", {"status": {"phase": "Running"}})


def key_times(terminal: Terminal, seconds: float) -> list[float]:
    """`t` shows and hides the times, which redraws every row."""
    times, deadline = [], monotonic() + seconds
    while monotonic() < deadline:
        for pattern in (r"│ \d{4}-\d\d-\d\dT", r"│ level=info"):
            times.append(terminal.require(pattern, PATIENCE, terminal.press(b"t")))
            terminal.wait(None, 0.13)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--upkeel", type=Path, default=UPKEEL)
    parser.add_argument("--seconds", type=float, default=15)
    args = parser.parse_args()
    floods, sent = multiprocessing.Event(), multiprocessing.Value("q", 0)
    listener = socket.create_server(("127.0.0.1", 0))
    with tempfile.TemporaryDirectory() as folder, control_plane(Path(folder)) as plane:
        work = (listener, plane.folder / "certs", floods, sent)
        multiprocessing.Process(target=serve_logs, args=work, daemon=True).start()
        create_pod(Api(plane), listener.getsockname()[1])
        with closing(Terminal([str(args.upkeel)], environment(plane, Path(folder)))) as terminal:
            for shown, keys in (("● live", b":pods\r"), ("▶.*chatty", b"l"), ("level=info", b"")):
                terminal.require(shown, PATIENCE)
                terminal.press(keys)
            rows = []
            for name in ("Quiet", "Flood"):
                before, started = sent.value, monotonic()
                times = key_times(terminal, args.seconds)
                rate = (sent.value - before) / (monotonic() - started)
                rows.append([name, f"{rate:,.0f}", *map(figure, (median(times), max(times), terminal.memory_mib()))])
                floods.set()
            print_table(["Log", "Lines a second", "Key, median ms", "Key, worst ms", "Peak MiB"], rows)


if __name__ == "__main__":
    main()
