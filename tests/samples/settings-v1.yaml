version: 1
theme: default
keymap: default
readonly: false
contexts:
  production:
    readonly: true
  lab:
    argocdNamespace: argocd
    expectNodes: [worker-3=10.0.0.23, worker-4]
    machineNetworks: [10.0.0.0/24]
