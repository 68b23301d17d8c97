kind: StackitCsi
version: 1
release: v1.34.11
manifests: cloud-provider-stackit
keyFile: sa-key.json
mirrors: {ghcr.io: mirror.internal/ghcr}
defaultClass: false
testImage: mirror.internal/ubi-micro:9
stackit: {projectId: 5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083, region: eu01, network: lab}
