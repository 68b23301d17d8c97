# The platform itself. It is applied second.
apiVersion: cloud.stakater.com/v1alpha1
kind: KubeStackPlus
metadata:
  name: <cluster-slug>-package
  namespace: ksp-system
spec:
  parameters:
    platform: ocp
    variant: $VARIANT
    server: https://kubernetes.default.svc
    excludedAddons: []              # excluding an addon also excludes those that need it
    # gitopsNamespace: openshift-gitops   # for an Argo CD of your own; then exclude rh-openshift-gitops-operator
  providerConfigRef:
    name: kubernetes-provider
