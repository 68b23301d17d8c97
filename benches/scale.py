#!/usr/bin/env python3
"""Measures `check` and the console on one input and on ten times as much. Needs GNU time and $UPKEEL_UPSTREAM."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from harness import (
    UPKEEL,
    Api,
    ControlPlane,
    Json,
    Terminal,
    control_plane,
    environment,
    figure,
    in_parallel,
    median,
    print_table,
)

MOST_GROWTH = 12
HOME = "openshift-gitops"
APPLICATIONS = f"/apis/argoproj.io/v1alpha1/namespaces/{HOME}/applications"
SECRETS = f"/api/v1/namespaces/{HOME}/secrets"
SCO = "cloud.stakater.com/v1alpha1"
WRAPPERS = "kubernetes.crossplane.io/v1alpha2"
LONG_AGO = "2020-01-01T00:00:00Z"
MEASURES = ["check, ms", "its CPU, ms", "its memory, MiB", "Console to live, ms", "its CPU, ms", "its memory, MiB"]


def application(index: int) -> Json:
    """About 17 KB. Five share each of the first half of the credentials, and one in 25 has none and is refused."""
    is_refused = index % 25 == 0
    url = f"registry.example.com/{'lost' if is_refused else 'team'}-{index // 5}"
    source = {"repoURL": url, "chart": "app", "targetRevision": "1.2.3"}
    values = "".join(f"setting{n}: a value of ordinary length\n" for n in range(40))
    resource = {"group": "apps", "version": "v1", "kind": "Deployment", "namespace": "team", "status": "Synced"}
    history = {"deployedAt": LONG_AGO, "revision": "1.2.3", "source": source | {"helm": {"values": values}}}
    error = {"type": "ComparisonError", "message": "error pulling OCI chart: response status code 401: unauthorized"}
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": f"app-{index}", "labels": {"team": f"team-{index // 5}"}},
        "spec": {"project": "default", "source": history["source"], "destination": {"name": "in-cluster"}},
        "status": {
            "sync": {"status": "Unknown" if is_refused else "Synced"},
            "health": {"status": "Healthy"},
            "conditions": [error] * is_refused,
            "resources": [resource | {"name": f"part-{n}", "health": {"status": "Healthy"}} for n in range(40)],
            "history": [history | {"id": n} for n in range(5)],
        },
    }


def credential(index: int) -> Json:
    login = {"username": "robot", "password": "not-a-real-one", "type": "helm", "enableOCI": "true"}
    return {
        "metadata": {"name": f"team-{index}", "labels": {"argocd.argoproj.io/secret-type": "repository"}},
        "stringData": login | {"url": f"registry.example.com/team-{index}"},
    }


def load_applications(plane: ControlPlane, size: int) -> None:
    in_parallel(plane, range(size * 2 // 5), lambda api, index: api.send("POST", SECRETS, credential(index)))
    in_parallel(plane, range(size), lambda api, index: api.send("POST", APPLICATIONS, application(index)))


def conditions(is_ready: bool) -> Json:
    ready = {"status": "True", "reason": "Available"} if is_ready else {"status": "False", "reason": "Creating"}
    synced = {"type": "Synced", "status": "True", "reason": "ReconcileSuccess"}
    return {"conditions": [one | {"lastTransitionTime": LONG_AGO} for one in (synced, ready | {"type": "Ready"})]}


def load_tree(plane: ControlPlane, size: int) -> None:
    """A claim over a composite over Objects, each of which wraps a Part. One Part in 25 is not ready."""

    def branch(api: Api, index: int) -> None:
        name, status = f"part-{index}", conditions(index % 25 > 0)
        part = {"apiVersion": SCO, "kind": "Part", "metadata": {"name": name}}
        api.send("POST", f"/apis/{SCO}/parts", part | {"status": status})
        wrapper = {"apiVersion": WRAPPERS, "kind": "Object", "metadata": {"name": name}}
        api.send("POST", f"/apis/{WRAPPERS}/objects", wrapper | {"spec": {"forProvider": {"manifest": part}}})
        api.send("PATCH", f"/apis/{WRAPPERS}/objects/{name}/status", {"status": status})

    api, branches = Api(plane), range(size // 2 - 1)
    in_parallel(plane, branches, branch)
    provider = "kubernetes.crossplane.io/v1alpha1"
    children = [{"apiVersion": WRAPPERS, "kind": "Object", "name": f"part-{index}"} for index in branches]
    for version, kind, path, spec in [
        (provider, "ProviderConfig", "providerconfigs", {"credentials": {"source": "InjectedIdentity"}}),
        (SCO, "XPlatform", "xplatforms", {"resourceRefs": children}),
        (SCO, "Platform", "platforms", {"resourceRef": {"apiVersion": SCO, "kind": "XPlatform", "name": "default"}}),
    ]:
        head = {"apiVersion": version, "kind": kind, "metadata": {"name": "default"}, "status": conditions(False)}
        api.send("POST", f"/apis/{version}/{path}", head | {"spec": spec})
        api.send("PATCH", f"/apis/{version}/{path}/default", {"spec": spec})


def load_bystanders(plane: ControlPlane, size: int) -> None:
    """Running pods and 4 KB Secrets in another namespace, beside 500 Applications."""

    def pair(api: Api, index: int) -> None:
        metadata, base = {"name": f"other-{index}"}, "/api/v1/namespaces/default"
        api.send("POST", f"{base}/secrets", {"metadata": metadata, "stringData": {"blob": "x" * 4000}})
        api.send("POST", f"{base}/pods", {"metadata": metadata, "spec": {"containers": [{"name": "a", "image": "a"}]}})
        api.send("PATCH", f"{base}/pods/other-{index}/status", {"status": {"phase": "Running"}})

    load_applications(plane, 500)
    in_parallel(plane, range(size), pair)


@dataclass(frozen=True)
class Scenario:
    title: Callable[[int], str]
    small: int
    load: Callable[[ControlPlane, int], None]
    pane: str
    largest_list: str


SCENARIOS = {
    "applications": Scenario(
        lambda n: f"{n:,} Applications, {n * 2 // 5:,} credentials", 500, load_applications, "argocd", APPLICATIONS
    ),
    "tree": Scenario(lambda n: f"A tree of {n:,} nodes", 200, load_tree, "claims", f"/apis/{WRAPPERS}/objects"),
    "bystanders": Scenario(
        lambda n: f"500 Applications, {n:,} other Secrets and pods", 500, load_bystanders, "argocd", APPLICATIONS
    ),
}


def install_kinds(plane: ControlPlane) -> None:
    kubectl, api = ["kubectl", "--kubeconfig", str(plane.kubeconfig)], Api(plane)
    for folder in ("argocd", "crossplane"):
        crds = Path(os.environ["UPKEEL_UPSTREAM"], "crds", folder)
        subprocess.run([*kubectl, "apply", "--server-side", "-f", str(crds)], check=True, stdout=subprocess.DEVNULL)
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind, categories in {"Platform": ["claim"], "XPlatform": ["composite"], "Part": []}.items():
        group, plural = SCO.split("/")[0], f"{kind.lower()}s"
        spec = {
            "group": group,
            "scope": "Cluster",
            "names": {"kind": kind, "plural": plural, "categories": categories},
            "versions": [{"name": "v1alpha1", "served": True, "storage": True, "schema": schema}],
        }
        definition = {"metadata": {"name": f"{plural}.{group}"}, "spec": spec}
        api.send("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition)
    api.send("POST", "/api/v1/namespaces", {"metadata": {"name": HOME}})
    established = ["wait", "--for=condition=Established", "crd", "--all"]
    subprocess.run([*kubectl, *established], check=True, stdout=subprocess.DEVNULL)


def measure_check(upkeel: str, env: dict[str, str]) -> list[float]:
    start = monotonic()
    command = ["time", "-f", "%U %S %M", upkeel, "check", "-o", "json"]
    run = subprocess.run(command, env=env, check=False, capture_output=True, text=True)
    elapsed = monotonic() - start
    if run.returncode > 1 or not json.loads(run.stdout)["findings"]:
        raise RuntimeError(f"check should find the staged faults, but exited {run.returncode}: {run.stderr}")
    user, system, kib = map(float, run.stderr.splitlines()[-1].split())
    return [elapsed * 1000, (user + system) * 1000, kib / 1024]


def measure_console(upkeel: str, env: dict[str, str], pane: str) -> list[float]:
    with closing(Terminal([upkeel, "--pane", pane], env)) as terminal:
        return [terminal.require("● live", 120, terminal.started), terminal.cpu_ms(), terminal.memory_mib()]


def measure_server(plane: ControlPlane, path: str) -> float:
    """What the server alone needs for one list, which no client can beat."""
    api, start = Api(plane), monotonic()
    api.connection.request("GET", path, headers={"Authorization": "Bearer admin-token"})
    api.connection.getresponse().read()
    return (monotonic() - start) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upkeel", default=str(UPKEEL))
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    args = parser.parse_args()
    rows, holds = [], True
    for scenario in (SCENARIOS[name] for name in args.scenarios):
        with tempfile.TemporaryDirectory() as scratch, control_plane(Path(scratch, "plane")) as plane:
            env, results = environment(plane, Path(scratch)), []
            install_kinds(plane)
            for size in (scenario.small, scenario.small * 10):
                scenario.load(plane, size)
                # Until something else is written, the server can page the last kind from its cache. A cluster
                # is never in that state for long, and only the small input would be measured within it.
                Api(plane).send("POST", "/api/v1/namespaces", {"metadata": {"name": f"after-{size}"}})
                runs = [
                    measure_check(args.upkeel, env) + measure_console(args.upkeel, env, scenario.pane) for _ in range(5)
                ]
                results.append([median(samples) for samples in zip(*runs)])
                bare = measure_server(plane, scenario.largest_list)
                rows.append([scenario.title(size), *map(figure, [*results[-1], bare])])
            growth = [large / small for small, large in zip(*results)]
            holds &= max(growth) <= MOST_GROWTH
            factors = [f"×{factor:.1f}" + ", **missed**" * (factor > MOST_GROWTH) for factor in growth]
            rows.append(["Growth", *factors, ""])
    print_table(["Input", *MEASURES, "A bare list, ms"], rows)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
