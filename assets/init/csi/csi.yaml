# STACKIT's CSI driver. It works as it stands; the comments show what can be set.
kind: StackitCsi
version: 1

# release: v1.34.11    # a tag of stackitcloud/cloud-provider-stackit; the default suits the cluster's Kubernetes
# manifests: cloud-provider-stackit    # a local copy of that repository, or one file; without it they are fetched
# keyFile: sa-key.json    # a key of your own; without it the cluster's is shared, or one is issued
# mirrors:    # the start of an image's name, and what replaces it
#   ghcr.io: mirror.example.com/ghcr
#   registry.k8s.io: mirror.example.com/k8s
# defaultClass: true    # without it, the new class becomes the default only if the cluster has none
# testImage: registry.access.redhat.com/ubi9/ubi-micro:latest    # any image with /bin/sh
# stackit:    # what the STACKIT install recorded or the cluster shows is used where these are left out
#   projectId: 00000000-0000-0000-0000-000000000000
#   region: eu01
#   network: openshift    # by name or id
