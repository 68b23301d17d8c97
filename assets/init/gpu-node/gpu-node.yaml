# One more node for the current cluster. STACKIT bills the server until it is uninstalled.
kind: GpuNode
version: 1

# For an ordinary worker, choose a machine type with no GPU, such as c2a.8d, and a name such as worker-3.
name: gpu-worker-0
machineType: n2.14d.g1    # `stackit server machine-type list` shows them
diskGB: 120
performanceClass: storage_premium_perf2

# availabilityZone: eu01-1    # by default the emptiest one that the cluster's workers are in
# gpu: true    # whether to install the operators and run nvidia-smi; by default the machine type decides
# ingress: false    # whether it joins the ingress pools; by default an ordinary worker does, if routers run on workers
# ignitionFile: conf/worker.ign    # by default from the cluster, or from the folder of its install
# testImage: registry.redhat.io/rhai/base-image-cuda-13.0-rhel9:3.3.1-1775076057

# Only what upkeel cannot find by itself:
# stackit: {projectId: ID, region: eu01, domain: NAME.BASE-DOMAIN, network: NAME, image: NAME}
