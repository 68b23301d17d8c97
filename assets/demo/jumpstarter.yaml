# Jumpstarter `lab`, with certificates from the ClusterIssuer `lab-ca`.
healthy:
  - play: cert-manager
  - play: operator
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: lab-ca-key-pair, namespace: cert-manager}
      type: kubernetes.io/tls
      stringData: {tls.crt: <ca>, tls.key: <key>}
  - apply:
      apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      metadata: {name: lab-ca}
      spec: {ca: {secretName: lab-ca-key-pair}}
      status:
        conditions:
          - {type: Ready, status: "True", reason: KeyPairVerified, message: Signing CA verified, observedGeneration: 1, lastTransitionTime: <now>}
  - apply:
      apiVersion: operator.jumpstarter.dev/v1alpha1
      kind: Jumpstarter
      metadata: {name: lab, namespace: jumpstarter-lab}
      spec:
        baseDomain: apps.cluster-a.example.com
        certManager:
          enabled: true
          server: {issuerRef: {name: lab-ca, kind: ClusterIssuer, caBundle: <base64 <ca>>}}
        controller:
          image: quay.io/jumpstarter-dev/jumpstarter-controller:0.8.1
          replicas: 1
          grpc: {endpoints: [{address: "grpc.apps.cluster-a.example.com:443", route: {enabled: true}}]}
          login: {endpoints: [{address: "login.apps.cluster-a.example.com", route: {enabled: true}}]}
        routers:
          image: quay.io/jumpstarter-dev/jumpstarter-controller:0.8.1
          replicas: 2
          grpc: {endpoints: [{address: "router-$(replica).apps.cluster-a.example.com:443", route: {enabled: true}}]}
  - play: condition
    with: {status: "True"}
    each:
      - &crds {type: CertManagerAvailable, status: "True", reason: CRDsInstalled, message: cert-manager CRDs are available}
      - {type: IssuerReady, reason: IssuerReady, message: ClusterIssuer lab-ca is ready}
      - {type: ControllerCertificateReady, reason: CertificateReady, message: Controller TLS certificate is ready}
      - {type: RouterCertificatesReady, reason: AllCertificatesReady, message: All 2 router TLS certificates are ready}
      - {type: ControllerDeploymentReady, reason: DeploymentAvailable, message: Controller deployment is available}
      - {type: RouterDeploymentsReady, reason: AllDeploymentsAvailable, message: All 2 router deployments are available}
      - {type: Ready, reason: AllComponentsReady, message: All components are ready}
  - play: certificate
    each: &servers
      - {name: lab-controller, host: grpc,
         labels: &controller {component: controller, app: jumpstarter-controller, controller: lab}}
      - {name: lab-router-0, host: router-0, labels: &router-0 {component: router, app: lab-router-0, router: lab, router-index: "0"}}
      - {name: lab-router-1, host: router-1, labels: &router-1 {component: router, app: lab-router-1, router: lab, router-index: "1"}}
  - play: server
    each: *servers
  - play: endpoint
    with: {termination: passthrough}
    each:
      - {name: controller-grpc, host: grpc, port: 8082, labels: *controller, pods: *controller}
      - {name: login, host: login, port: 8086, termination: edge, pods: *controller,
         labels: {component: login, app: jumpstarter-controller, controller: lab}}
      - {name: lab-router-0, host: router-0, port: 8083, labels: *router-0, pods: *router-0}
      - {name: lab-router-1, host: router-1, port: 8083, labels: *router-1, pods: *router-1}
  - each: [jumpstarter-controller-secret, jumpstarter-router-secret]
    apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: <item>, namespace: jumpstarter-lab}
      stringData: {key: <sha256 <item>>}
  - each:
      - {name: rpi4-01, board: rpi4, state: LeaseReady, lease: {name: nightly-boot-test}}
      - {name: rpi4-02, board: rpi4, state: Available, lease: null}
      - {name: orin-nx-01, board: orin-nx, state: Available, lease: null}
    apply:
      apiVersion: jumpstarter.dev/v1alpha1
      kind: Exporter
      metadata: {name: <name>, namespace: jumpstarter-lab, labels: {board: <board>}}
      spec: {}
      status:
        exporterStatus: <state>
        leaseRef: <lease>
        lastSeen: <ago 5s>
        endpoint: grpc.apps.cluster-a.example.com:443
        credential: {name: <name>-exporter}
        conditions:
          - {type: Registered, status: "True", reason: Register, message: "", lastTransitionTime: <now>}
          - {type: Online, status: "True", reason: Seen, message: Last seen less than 1 minute ago, lastTransitionTime: <now>}
  - each: [ci-runner, bench]
    apply:
      apiVersion: jumpstarter.dev/v1alpha1
      kind: Client
      metadata: {name: <item>, namespace: jumpstarter-lab}
      spec: {}
      status:
        endpoint: grpc.apps.cluster-a.example.com:443
        credential: {name: <item>-client}
        tokenExpiresAt: <in 1819d>
        conditions: [{type: TokenExpiring, status: "False", reason: Valid, message: Token is valid, lastTransitionTime: <now>}]
  - each:
      - {name: nightly-boot-test, client: ci-runner, board: rpi4, exporter: rpi4-01, age: 48m, end: null, ended: false,
         ready: "True", reason: Ready}
      - {name: flash-orin, client: bench, board: orin-nx, exporter: orin-nx-01, age: 5h, end: <ago 4h>, ended: true,
         ready: "False", reason: Released}
    apply:
      apiVersion: jumpstarter.dev/v1alpha1
      kind: Lease
      metadata: {name: <name>, namespace: jumpstarter-lab, creationTimestamp: <ago <age>>}
      spec: {clientRef: {name: <client>}, duration: 8h0m0s, selector: {matchLabels: {board: <board>}}}
      status:
        ended: <ended>
        beginTime: <ago <age>>
        endTime: <end>
        exporterRef: {name: <exporter>}
        conditions: [{type: Ready, status: <ready>, reason: <reason>, message: "", lastTransitionTime: <ago <age>>}]

# The issuer's key pair has gone, so nothing that depends on it can start.
broken:
  - delete: {apiVersion: v1, kind: Secret, metadata: {name: lab-ca-key-pair, namespace: cert-manager}}
  - apply:
      apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      metadata: {name: lab-ca}
      status:
        conditions:
          - {type: Ready, status: "False", reason: ErrGetKeyPair, observedGeneration: 1, lastTransitionTime: <now>,
             message: 'Error getting keypair for CA issuer: secrets "lab-ca-key-pair" not found'}
  - play: unissued
    each: *servers
  - apply: {apiVersion: operator.jumpstarter.dev/v1alpha1, kind: Jumpstarter, metadata: {name: lab, namespace: jumpstarter-lab}, status: null}
  - play: condition
    with: {status: "False"}
    each:
      - *crds
      - {type: IssuerReady, reason: IssuerNotReady, message: ClusterIssuer lab-ca is not ready}
      - {type: ControllerCertificateReady, reason: CertificatePending, message: Waiting for secret lab-controller-tls}
      - {type: RouterCertificatesReady, reason: CertificatesPending, message: "Router certificates pending: [0 1]"}
      - {type: ControllerDeploymentReady, reason: DeploymentNotAvailable, message: Controller deployment is not available}
      - {type: RouterDeploymentsReady, reason: DeploymentsNotAvailable, message: "Router deployments not available: [0 1]"}
      - {type: Ready, reason: ComponentsNotReady, message: Some components are not ready}
  - log:
      pod: jumpstarter-operator-controller-manager
      text: |
        <ago 12m> INFO Waiting for TLS secret {"Jumpstarter": "jumpstarter-lab/lab", "secret": "lab-controller-tls"}

cert-manager:
  - define:
      cert-manager.io/v1:
        - {kind: Issuer, categories: [cert-manager]}
        - {kind: ClusterIssuer, cluster: true, categories: [cert-manager]}
        - {kind: Certificate, short: [cert, certs], categories: [cert-manager]}
        - {kind: CertificateRequest, categories: [cert-manager]}
      acme.cert-manager.io/v1: [{kind: Order, categories: [cert-manager]}, {kind: Challenge, categories: [cert-manager]}]
  - play: cluster/deployment
    with:
      name: cert-manager
      namespace: cert-manager
      image: quay.io/jetstack/cert-manager-controller:v1.19.2
      labels: {app: cert-manager, app.kubernetes.io/name: cert-manager, app.kubernetes.io/component: controller}

operator:
  - define:
      operator.jumpstarter.dev/v1alpha1: [{kind: Jumpstarter}]
      jumpstarter.dev/v1alpha1: [{kind: Exporter}, {kind: Client}, {kind: Lease}]
  - play: cluster/deployment
    with:
      name: jumpstarter-operator-controller-manager
      namespace: openshift-operators
      image: quay.io/jumpstarter-dev/jumpstarter-operator:0.8.1
      labels: {control-plane: controller-manager, app.kubernetes.io/name: jumpstarter-operator}
  - log:
      pod: jumpstarter-operator-controller-manager
      text: |
        <now> INFO setup starting manager

condition:
  - append:
      apiVersion: operator.jumpstarter.dev/v1alpha1
      kind: Jumpstarter
      metadata: {name: lab, namespace: jumpstarter-lab}
      status:
        conditions: [{type: <type>, status: <status>, reason: <reason>, message: <message>, observedGeneration: 1, lastTransitionTime: <now>}]

certificate:
  - apply:
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata:
        name: <name>-tls
        namespace: jumpstarter-lab
        labels: {app: lab, app.kubernetes.io/managed-by: jumpstarter-operator}
        ownerReferences: &owner
          - {apiVersion: operator.jumpstarter.dev/v1alpha1, kind: Jumpstarter, name: lab, controller: true,
             uid: <uid Jumpstarter.operator.jumpstarter.dev jumpstarter-lab/lab>}
      spec:
        secretName: <name>-tls
        dnsNames: [<host>.apps.cluster-a.example.com]
        issuerRef: {name: lab-ca, kind: ClusterIssuer, group: cert-manager.io}
      status:
        notBefore: <ago 30d>
        notAfter: <in 335d>
        conditions:
          - {type: Ready, status: "True", reason: Ready, message: Certificate is up to date and has not expired,
             observedGeneration: 1, lastTransitionTime: <now>}
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: <name>-tls, namespace: jumpstarter-lab}
      type: kubernetes.io/tls
      stringData: {tls.crt: <certificate <host>.apps.cluster-a.example.com>, tls.key: <key>, ca.crt: <ca>}

server:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: <name>, namespace: jumpstarter-lab, labels: <labels>, ownerReferences: *owner}
      spec:
        selector: {matchLabels: <labels>}
        template:
          metadata: {labels: <labels>}
          spec:
            containers: [{name: jumpstarter, image: "quay.io/jumpstarter-dev/jumpstarter-controller:0.8.1"}]
            volumes: [{name: tls, secret: {secretName: <name>-tls}}]

endpoint:
  - apply:
      apiVersion: v1
      kind: Service
      metadata: {name: <name>, namespace: jumpstarter-lab, labels: <labels>, ownerReferences: *owner}
      spec: {type: ClusterIP, selector: <pods>, ports: [{name: main, port: <port>, targetPort: <port>, protocol: TCP}]}
  - apply:
      apiVersion: route.openshift.io/v1
      kind: Route
      metadata: {name: <name>-route, namespace: jumpstarter-lab, labels: <labels>, ownerReferences: *owner}
      spec:
        host: <host>.apps.cluster-a.example.com
        to: {kind: Service, name: <name>}
        port: {targetPort: <port>}
        tls: {termination: <termination>}
      status:
        ingress:
          - host: <host>.apps.cluster-a.example.com
            routerName: default
            conditions: [{type: Admitted, status: "True", lastTransitionTime: <now>}]

unissued:
  - delete: {apiVersion: v1, kind: Secret, metadata: {name: <name>-tls, namespace: jumpstarter-lab}}
  - apply:
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata: {name: <name>-tls, namespace: jumpstarter-lab}
      status:
        notBefore: null
        notAfter: null
        conditions:
          - {type: Ready, status: "False", reason: DoesNotExist, message: Issuing certificate as Secret does not exist,
             observedGeneration: 1, lastTransitionTime: <now>}
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: <name>, namespace: jumpstarter-lab}}
  - play: server
  - play: cluster/warning
    with:
      apiVersion: cert-manager.io/v1
      kind: Certificate
      namespace: jumpstarter-lab
      name: <name>-tls
      uid: <uid Certificate.cert-manager.io jumpstarter-lab/<name>-tls>
      reason: IssuerNotReady
      message: Referenced issuer does not have a Ready status condition
      count: 4
