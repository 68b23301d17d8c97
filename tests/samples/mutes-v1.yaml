version: 1
mutes:
  # Until the new disk arrives.
  - id: "cluster.node-not-ready/node/worker-1"
    cluster: "https://api.cluster-a.example.com:6443"
    why: "ticket 4711"
    until: "2027-03-01T12:00:00Z"
    severity: "error"
    symptoms: ["workload.unavailable/deployment/shop/web"]
  # Nobody uses the lab at the weekend.
  - id: "jumpstarter.*"
    cluster: "lab*"
    why: "switched off"
    severity: "error"
    warnings: ["jumpstarter.token-expiry/lab/ci"]
  - id: "csr.*"
    cluster: "https://api.lab.example.com"
    via: "site-1:3128"
    why: "being rebuilt"
