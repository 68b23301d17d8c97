# A Let's Encrypt wildcard certificate for the current cluster's router. Fill in the email address.
kind: IngressTls
version: 1

email: <email address for the Let's Encrypt account>
issuer: production    # staging has generous rate limits, but browsers do not trust it

# serviceAccountKeyFile: sa.json    # a key of your own with DNS rights; without it, upkeel creates an account
# chart: {version: 0.4.8, repository: "https://stackitcloud.github.io/stackit-cert-manager-webhook"}
# chart: {path: stackit-cert-manager-webhook-0.4.8.tgz, image: mirror.internal/stackit-cert-manager-webhook}

# Only what upkeel cannot find by itself:
# stackit: {projectId: ID}
