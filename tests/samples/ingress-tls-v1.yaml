kind: IngressTls
version: 1
email: platform@lab.example
issuer: staging
serviceAccountKeyFile: sa.json
chart: {version: 0.4.8, repository: "oci://mirror.internal/charts", image: mirror.internal/webhook}
stackit: {projectId: 5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083}
