version: 1
theme: default
keymap: default
colours: 256
ascii: true
mouse: false
bell: true
readonly: false
contexts:
  production:
    readonly: true
    colour: red
  lab:
    argocdNamespace: argocd
    expectNodes: [worker-3=10.0.0.23, worker-4]
    machineNetworks: [10.0.0.0/24]
