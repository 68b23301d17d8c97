# The cluster's defaults, which the platform's components read.
name: cluster-defaults
clusterDefaults:
  baseDomain: apps.<cluster-domain>      # the KubeStackConfig claim's domain
  rhbkUrl: rhbk.apps.<cluster-domain>    # "rhbk." and then baseDomain
  variant: $VARIANT
  platform: ocp
[hosting]
[hosting]  # Enable exactly one mode, with about seven free addresses.
[hosting]  metallb:
[hosting]    l2Advertisement:
[hosting]      enabled: true
[hosting]      addressRanges:
[hosting]        - <range-start>-<range-end>
[hosting]    bgp:
[hosting]      enabled: false
[hosting]      # myASN: 65002
[hosting]      # peerASN: 65001
[hosting]      # peerAddress: 192.0.2.1
[hosting]      # addressRanges: [203.0.113.128/27]
[hosting]
[hosting]  # ODF takes every unused disk of these nodes. None means all workers.
[hosting]  # storage:
[hosting]  #   localStorageNodes: []
[hosting]  #   odfStorageClusterCount: 3
[hosting]  #   odfStorageSize: 1Ti
[scobasic]  storage:
[scobasic]    persistentStorageClassName: <storage-class>   # one that gives ReadWriteOnce volumes

  # How the secret store unseals. This cannot be changed after the first install.
  # awskms needs a way out to AWS KMS. static needs the key in extra-secrets.yaml.
  seal:
    type: awskms
    # static:
    #   currentKeyId: k1
