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
[hosting]      # myASN: <cluster-asn>
[hosting]      # peerASN: <router-asn>
[hosting]      # peerAddress: <router-address>
[hosting]      # addressRanges: [<routed-cidr>]
[hosting]
[hosting]  # ODF takes every unused disk of these nodes. None means all workers.
[hosting]  # storage:
[hosting]  #   localStorageNodes: []
[hosting]  #   odfStorageClusterCount: 3
[hosting]  #   odfStorageSize: 1Ti
[scobasic]  storage:
[scobasic]    persistentStorageClassName: <storage-class>   # one that gives ReadWriteOnce volumes

  # How the secret store unseals. Choose now: it cannot be changed after the first install.
  #   awskms  The store stays sealed whenever the cluster cannot reach AWS KMS.
  #   static  A key of yours, in extra-secrets.yaml. If that key is lost, so is all that the store holds.
  seal:
    type: <awskms-or-static>
    # static:
    #   currentKeyId: k1
