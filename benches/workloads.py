"""A large healthy cluster: 200 Nodes, and Deployments of five pods, each with its ReplicaSet, Service and endpoints."""

from harness import Api, ControlPlane, Json, in_parallel

NODES, REPLICAS, APPS_PER_NAMESPACE = 200, 5, 20
EARLIER = "2026-01-01T00:00:00Z"
HASH = "7d9f8b6c5"


def holding(*kinds: str) -> list[Json]:
    return [{"type": kind, "status": "True", "lastTransitionTime": EARLIER} for kind in kinds]


def pod_path(number: int) -> str:
    app = number // REPLICAS
    return f"/api/v1/namespaces/team-{app // APPS_PER_NAMESPACE}/pods/app-{app}-{HASH}-{number % REPLICAS}"


def create(api: Api, path: str, body: Json, status: Json | None = None) -> Json:
    """Returns an owner reference to the new object."""
    made, name = api.send("POST", path, body), body["metadata"]["name"]
    if status:
        api.send("PATCH", f"{path}/{name}/status", {"status": status})
    uid = made["metadata"].get("uid")
    return {"apiVersion": made["apiVersion"], "kind": made["kind"], "name": name, "uid": uid, "controller": True}


def pod_spec(app: str) -> Json:
    probe = {"httpGet": {"path": "/healthz", "port": 8080}, "periodSeconds": 10}
    container = {
        "name": "app",
        "image": f"registry.example.com/{app}:1.4.2",
        "ports": [{"name": "http", "containerPort": 8080}],
        "env": [{"name": f"SETTING_{at}", "value": f"value-{at}-of-{app}"} for at in range(12)],
        "resources": {"requests": {"cpu": "50m", "memory": "128Mi"}, "limits": {"memory": "256Mi"}},
        "readinessProbe": probe,
        "livenessProbe": probe,
        "volumeMounts": [{"name": "scratch", "mountPath": "/scratch"}],
    }
    return {"containers": [container], "volumes": [{"name": "scratch", "emptyDir": {}}]}


def pod_status(number: int, crashes: bool = False) -> Json:
    image = f"registry.example.com/app-{number // REPLICAS}"
    container: Json = {
        "name": "app",
        "ready": not crashes,
        "started": True,
        "restartCount": 0,
        "image": f"{image}:1.4.2",
        "imageID": f"{image}@sha256:{number:064x}",
        "containerID": f"cri-o://{number:064x}",
        "state": {"waiting": {"reason": "CrashLoopBackOff"}} if crashes else {"running": {"startedAt": EARLIER}},
    }
    return {
        "phase": "Running",
        "podIP": f"10.128.{number // 250}.{number % 250 + 1}",
        "startTime": EARLIER,
        "containerStatuses": [container],
        "conditions": holding("PodScheduled", "Initialized", *([] if crashes else ["ContainersReady", "Ready"])),
    }


def add_app(api: Api, index: int) -> None:
    app, namespace = f"app-{index}", f"team-{index // APPS_PER_NAMESPACE}"
    labels = {"app": app, "app.kubernetes.io/part-of": namespace}
    template = {"metadata": {"labels": labels}, "spec": pod_spec(app)}
    spec = {"replicas": REPLICAS, "selector": {"matchLabels": labels}, "template": template}
    counts = {"observedGeneration": 1, "replicas": REPLICAS, "readyReplicas": REPLICAS, "availableReplicas": REPLICAS}
    apps, core = f"/apis/apps/v1/namespaces/{namespace}", f"/api/v1/namespaces/{namespace}"
    rolled_out = counts | {"updatedReplicas": REPLICAS, "conditions": holding("Available", "Progressing")}
    owner = create(api, f"{apps}/deployments", {"metadata": {"name": app}, "spec": spec}, rolled_out)
    metadata: Json = {"name": f"{app}-{HASH}", "ownerReferences": [owner]}
    owner = create(api, f"{apps}/replicasets", {"metadata": metadata, "spec": spec}, counts)
    endpoints = []
    for number in range(index * REPLICAS, (index + 1) * REPLICAS):
        name, status = pod_path(number).rsplit("/", 1)[1], pod_status(number)
        metadata = {"name": name, "labels": labels, "ownerReferences": [owner]}
        placed = pod_spec(app) | {"nodeName": f"worker-{number % NODES}"}
        create(api, f"{core}/pods", {"metadata": metadata, "spec": placed}, status)
        target = {"kind": "Pod", "namespace": namespace, "name": name}
        endpoints.append({"addresses": [status["podIP"]], "conditions": {"ready": True}, "targetRef": target})
    service = {"selector": labels, "ports": [{"port": 80, "targetPort": "http"}]}
    create(api, f"{core}/services", {"metadata": {"name": app}, "spec": service})
    metadata = {"name": app, "labels": {"kubernetes.io/service-name": app}}
    listed = {"metadata": metadata, "addressType": "IPv4", "endpoints": endpoints, "ports": [{"port": 8080}]}
    create(api, f"/apis/discovery.k8s.io/v1/namespaces/{namespace}/endpointslices", listed)


def top_up(plane: ControlPlane, pods: int) -> None:
    api, apps = Api(plane), pods // REPLICAS
    first, room = api.count("/apis/apps/v1/deployments"), {"cpu": "32", "memory": "128Gi", "pods": "250"}
    for node in range(0 if first else NODES):
        status = {"capacity": room, "allocatable": room, "conditions": holding("Ready")}
        create(api, "/api/v1/nodes", {"metadata": {"name": f"worker-{node}"}, "status": status})
        api.send("PATCH", f"/api/v1/nodes/worker-{node}", {"spec": {"taints": None}})
    for team in range(-(-apps // APPS_PER_NAMESPACE)):
        api.send("POST", "/api/v1/namespaces", {"metadata": {"name": f"team-{team}"}})
    in_parallel(plane, range(first, apps), add_app)
