"""100 Nodes, and as many pending serving CSRs from them as a benchmark asks for."""

import base64
import functools
import os
import subprocess

from harness import Api, ControlPlane, in_parallel

CSRS = "/apis/certificates.k8s.io/v1/certificatesigningrequests"
LETTERS = "bcdfghjklmnpqrstvwxz2456789"  # the alphabet of generated Kubernetes names
ANY_CSR = f"csr-[{LETTERS}]{{5}}"
NODES = 100


def csr_name(index: int) -> str:
    """A generated-looking name, distinct for each index and unordered."""
    return "csr-" + "".join(LETTERS[(index + 1) * 8_868_113 // 27**place % 27] for place in range(5))


def address(node: int) -> str:
    return f"192.0.2.{node + 2}"


@functools.cache
def request(node: int) -> str:
    command = ["openssl", "req", "-new", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-keyout", os.devnull, "-subj", f"/O=system:nodes/CN=system:node:worker-{node}"]
    command += ["-addext", f"subjectAltName=DNS:worker-{node},IP:{address(node)}"]
    return base64.b64encode(subprocess.run(command, check=True, capture_output=True, timeout=30).stdout).decode()


def create_csr(api: Api, name: str, node: int) -> None:
    spec = {
        "request": request(node),
        "signerName": "kubernetes.io/kubelet-serving",
        "usages": ["digital signature", "server auth"],
    }
    api.send("POST", CSRS, {"metadata": {"name": name}, "spec": spec}, f"worker-{node}")


def create_node(api: Api, node: int) -> None:
    addresses = [{"type": "InternalIP", "address": address(node)}, {"type": "Hostname", "address": f"worker-{node}"}]
    status = {"addresses": addresses, "conditions": [{"type": "Ready", "status": "True"}]}
    api.send("POST", "/api/v1/nodes", {"metadata": {"name": f"worker-{node}"}, "status": status})


def top_up(plane: ControlPlane, csrs: int) -> None:
    api = Api(plane)
    binding = {
        "metadata": {"name": "bench"},
        "subjects": [{"kind": "Group", "name": "system:nodes"}],
        "roleRef": {"kind": "ClusterRole", "name": "system:node-bootstrapper"},
    }
    api.send("POST", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", binding)
    for node in range(NODES):
        create_node(api, node)
        request(node)
    present = api.count(CSRS)
    if present > csrs:
        raise RuntimeError(f"{plane.folder} already holds {present} CSRs, which is more than {csrs}")
    in_parallel(plane, range(present, csrs), lambda api, index: create_csr(api, csr_name(index), index % NODES))
