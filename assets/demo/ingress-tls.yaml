# Red Hat's cert-manager operator and STACKIT's DNS webhook.
fresh:
  - input:
      path: ingress-tls/ingress-tls.yaml
      text: |
        kind: IngressTls
        version: 1
        email: platform@cluster-a.example
        issuer: production

# OLM plays this, with a namespace.
operator:
  - play: cluster/deployment
    with:
      name: cert-manager-operator-controller-manager
      namespace: <namespace>
      image: registry.redhat.io/cert-manager/cert-manager-operator-rhel9:v1.19.0
      labels: {name: cert-manager-operator}
  - play: jumpstarter/cert-manager
  - play: cluster/deployment
    with: {namespace: cert-manager}
    each:
      - name: cert-manager-webhook
        image: quay.io/jetstack/cert-manager-webhook:v1.19.2
        labels: {app: webhook, app.kubernetes.io/component: webhook}
      - name: cert-manager-cainjector
        image: quay.io/jetstack/cert-manager-cainjector:v1.19.2
        labels: {app: cainjector, app.kubernetes.io/component: cainjector}

# Helm plays this, with release, namespace and values. Like the real chart, it mounts no key by default.
webhook:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: &webhook
        name: <release>
        namespace: <namespace>
        labels: &labels {app: stackit-cert-manager-webhook, release: <release>}
        annotations: {meta.helm.sh/release-name: <release>}
      spec:
        selector: {matchLabels: *labels}
        template:
          metadata: {labels: *labels}
          spec:
            serviceAccountName: <release>
            containers: [{name: webhook, image: &image "ghcr.io/stackitcloud/stackit-cert-manager-webhook:v0.4.8"}]

# Also needs secretName and fileName.
webhook-key:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: *webhook
      spec:
        template:
          spec:
            volumes: [{name: key, secret: {secretName: <secretName>}}]
            containers:
              - name: webhook
                image: *image
                env: [{name: STACKIT_SERVICE_ACCOUNT_KEY_PATH, value: /var/run/secrets/stackit/<fileName>}]
                volumeMounts: [{name: key, mountPath: /var/run/secrets/stackit, readOnly: true}]
