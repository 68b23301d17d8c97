# The inputs of the cloud controller manager and the CSI driver. The cluster and its project tell the rest.
fresh:
  - each: [{what: ccm, kind: StackitCcm}, {what: csi, kind: StackitCsi}]
    input:
      path: <what>/<what>.yaml
      text: |
        kind: <kind>
        version: 1
