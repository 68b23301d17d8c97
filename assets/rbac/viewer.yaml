# Members of the group upkeel-viewers see every pane and read logs. They change nothing and read no Secret,
# so upkeel says "cannot tell" about Argo CD's credentials and TLS Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: upkeel-viewer
rules:
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources:
      [configmaps, events, namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, serviceaccounts, services]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [get, list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses, ingresses]
    verbs: [get, list, watch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings, clusterroles, rolebindings, roles]
    verbs: [get, list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
    verbs: [get, list, watch]

  # OpenShift
  - apiGroups: [config.openshift.io]
    resources: [clusterversions, infrastructures, ingresses, networks, proxies]
    verbs: [get, list, watch]
  - apiGroups: [machine.openshift.io]
    resources: [machines]
    verbs: [get, list, watch]
  - apiGroups: [operator.openshift.io]
    resources: [ingresscontrollers]
    verbs: [get, list, watch]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    verbs: [get, list, watch]
  - apiGroups: [operators.coreos.com]
    resources: [catalogsources, clusterserviceversions, installplans, operatorgroups, subscriptions]
    verbs: [get, list, watch]
  - apiGroups: [packages.operators.coreos.com]
    resources: [packagemanifests]
    verbs: [get, list]

  # What runs on it
  - apiGroups: [argoproj.io]
    resources: [applications, appprojects]
    verbs: [get, list, watch]
  - apiGroups: [cert-manager.io]
    resources: [certificates, clusterissuers, issuers]
    verbs: [get, list, watch]
  - apiGroups: [acme.cert-manager.io]
    resources: [challenges, orders]
    verbs: [get, list, watch]
  - apiGroups: [nfd.openshift.io]
    resources: [nodefeaturediscoveries]
    verbs: [get, list, watch]
  - apiGroups: [nvidia.com]
    resources: [clusterpolicies]
    verbs: [get, list, watch]
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, pushsecrets]
    verbs: [get, list, watch]
  - apiGroups: [metallb.io]
    resources: [ipaddresspools]
    verbs: [get, list, watch]
  - apiGroups: [jumpstarter.dev]
    resources: [clients, exporters, leases]
    verbs: [get, list, watch]
  - apiGroups: [operator.jumpstarter.dev]
    resources: [jumpstarters]
    verbs: [get, list, watch]
  - apiGroups:
      - apiextensions.crossplane.io
      - pkg.crossplane.io
      - helm.crossplane.io
      - kubernetes.crossplane.io
      - cloud.stakater.com
    resources: ["*"]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upkeel-viewer
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: upkeel-viewer}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: upkeel-viewers}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: upkeel-operators}
---
# Crossplane keeps this role filled with the kinds of every provider and composite that is installed.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upkeel-viewer-crossplane
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: crossplane-view}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: upkeel-viewers}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: upkeel-operators}
