# The cluster's identity and network. It is applied first.
# Replace every value in angle brackets, then run `upkeel validate` on this folder.
apiVersion: cloud.stakater.com/v1alpha1
kind: KubeStackConfig
metadata:
  name: <cluster-slug>-config
  namespace: ksp-system
spec:
  parameters:
    name: <cluster-slug>            # short and stable: it appears in the names of resources
    platform: ocp
    variant: $VARIANT                # the same in all files. hosting installs ODF and MetalLB, scobasic neither
    domain: apps.<cluster-domain>   # oc get ingresses.config cluster -o jsonpath='{.spec.domain}'
    namespaces:
      platform: platform-system
      monitoring: monitoring
      logging: logging
    network:                        # must equal `oc get network.config cluster -o yaml`
      clusterDomain: cluster.local
      podCIDR: 10.128.0.0/14
      serviceCIDR: 172.30.0.0/16
[scobasic]    certificate:
[scobasic]      type: byo                         # the API server and default router switch to these certificates
[scobasic]      clusterIssuer: <cluster-issuer>   # yours, able to issue wildcards for the domain
[scobasic]      # privateCA: true                 # first install only, with --trusted-ca
[scobasic]    dns:
[scobasic]      type: byo
[hosting]    # For hosted clusters that are reached from outside:
[hosting]    # openshiftCluster:
[hosting]    #   public:
[hosting]    #     baseUrl: public.<cluster-domain>
  providerConfigRef:
    name: kubernetes-provider
