"""Times `upkeel check --from` on a made-up must-gather that is mostly logs, as a folder and as a .tar.gz.

    python3 benches/must_gather.py /tmp/must-gather

The folder is kept, so a second run only measures. It needs tar and gzip. Linux only.
"""

import argparse
import json
import os
import random
import subprocess
from pathlib import Path
from time import monotonic

ROOT = Path(__file__).resolve().parent.parent
NAMESPACES, PODS, CONFIG_MAPS, EVENTS = 70, 6, 20, 200
WORDS = ["reconcile", "sync", "lease", "pod", "node", "failed", "updated", "watch", "cache", "operator", "status"]


def sentence(rng: random.Random) -> str:
    return " ".join(rng.choices(WORDS, k=10)) + f" id={rng.getrandbits(48):x}"


def item(rng: random.Random, kind: str, namespace: str, name: str, body: str) -> str:
    """One item of a list, with as many managed fields as a real object has."""
    fields = "".join(f"          f:{word}{n}: {{}}\n" for n in range(4) for word in WORDS)
    return (
        f"- apiVersion: v1\n  kind: {kind}\n  metadata:\n"
        f'    creationTimestamp: "2026-03-01T10:00:00Z"\n    labels:\n      app: {name}\n'
        f"    managedFields:\n    - manager: operator\n      fieldsV1:\n        f:spec:\n{fields}"
        f'    name: {name}\n    namespace: {namespace}\n    resourceVersion: "{rng.randrange(10**6)}"\n{body}'
    )


def pod_body() -> str:
    variables = "".join(f"      - name: SETTING_{n}\n        value: value-{n}\n" for n in range(60))
    return f"  spec:\n    containers:\n    - name: app\n      image: example.com/app:1\n      env:\n{variables}"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def generate(folder: Path, mebibytes: int) -> None:
    rng = random.Random(1)
    lines = [f"2026-03-01T11:{n // 60 % 60:02}:{n % 60:02}.{n:09}Z {sentence(rng)}\n" for n in range(50_000)]
    per_log = (mebibytes << 20) // (NAMESPACES * PODS) // len(lines[0])
    for number in range(NAMESPACES):
        namespace = f"openshift-{number}"
        home = folder / "image/namespaces" / namespace
        page = "  data:\n    config: |\n" + "".join(f"      {sentence(rng)}\n" for _ in range(100))
        for kind, count, body in [
            ("Pod", PODS, pod_body()),
            ("ConfigMap", CONFIG_MAPS, page),
            ("Event", EVENTS, f"  message: {sentence(rng)}\n  reason: Synced\n  type: Normal\n"),
        ]:
            items = "".join(item(rng, kind, namespace, f"{kind.lower()}-{n}", body) for n in range(count))
            write(home / f"core/{kind.lower()}s.yaml", f"---\napiVersion: v1\nitems:\n{items}kind: {kind}List\n")
        for pod in range(PODS):
            write(home / f"pods/pod-{pod}/app/app/logs/current.log", "".join(rng.choices(lines, k=per_log)))
    write(folder / "timestamp", "2026-03-01 12:00:00.1 +0000 UTC m=+0.1\n")


def measure(upkeel: Path, source: Path) -> tuple[float, float, float]:
    """Seconds, seconds of CPU, and peak MiB."""
    started = monotonic()
    command = [str(upkeel), "check", "--from", str(source), "-o", "json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert process.stdout
    result = json.load(process.stdout)
    _, _, usage = os.wait4(process.pid, 0)
    assert result["from"]["form"] == "must-gather" and not result["from"]["skipped"], result["from"]
    return monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def mebibytes_of(files: list[Path]) -> str:
    return f"{sum(file.stat().st_size for file in files) / 2**20:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upkeel", type=Path, default=ROOT / "target/release/upkeel")
    parser.add_argument("--logs", type=int, default=1000, help="MiB of logs")
    args = parser.parse_args()
    folder, archive = args.folder / "must-gather", args.folder / "must-gather.tar.gz"
    if not archive.exists():
        # A child's peak memory starts at its parent's, so the parent must not be the one that generates.
        if os.fork() == 0:
            generate(folder, args.logs)
            os._exit(0)
        assert os.wait()[1] == 0
        subprocess.run(["tar", "-czf", archive.name, folder.name], cwd=args.folder, check=True)
    logs, objects = (mebibytes_of(list(folder.rglob(pattern))) for pattern in ("*.log", "*.yaml"))
    print(f"{logs} MiB of logs and {objects} MiB of YAML, {mebibytes_of([archive])} MiB as an archive\n")
    print("| Form | Seconds | CPU seconds | Peak MiB |\n| --- | --- | --- | --- |")
    for name, source in [("Folder", folder), (".tar.gz", archive)]:
        seconds, cpu, peak = measure(args.upkeel, source)
        print(f"| {name} | {seconds:.1f} | {cpu:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
