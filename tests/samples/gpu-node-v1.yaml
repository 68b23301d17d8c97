kind: GpuNode
version: 1
name: gpu-worker-1
machineType: n2.14d.g1
availabilityZone: eu01-2
diskGB: 200
gpu: true
ingress: true
ignitionFile: conf/worker.ign
testImage: mirror.internal/cuda:13
stackit: {projectId: 5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083, region: eu01, domain: lab.example.com, network: lab, image: rhcos}
