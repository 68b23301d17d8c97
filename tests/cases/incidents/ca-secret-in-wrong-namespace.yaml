apiVersion: v1
items:
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    name: directory-tls
    namespace: directory
    resourceVersion: '5609592'
    uid: f2bfe48d-01b8-4754-a2e1-03a42cbc1776
  spec:
    dnsNames:
    - directory.example.com
    issuerRef:
      group: cert-manager.io
      kind: ClusterIssuer
      name: internal-ca
    secretName: directory-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Issuing certificate as Secret does not exist
      observedGeneration: 1
      reason: DoesNotExist
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Issuing certificate as Secret does not exist
      observedGeneration: 1
      reason: DoesNotExist
      status: 'True'
      type: Issuing
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    name: ledger-tls
    namespace: ledger
    resourceVersion: '1943640'
    uid: bdfb3020-e1bd-41ea-b161-565b3306e9ff
  spec:
    dnsNames:
    - ledger.example.com
    issuerRef:
      group: cert-manager.io
      kind: ClusterIssuer
      name: internal-ca
    secretName: ledger-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Issuing certificate as Secret does not exist
      observedGeneration: 1
      reason: DoesNotExist
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Issuing certificate as Secret does not exist
      observedGeneration: 1
      reason: DoesNotExist
      status: 'True'
      type: Issuing
- apiVersion: cert-manager.io/v1
  kind: CertificateRequest
  metadata:
    annotations:
      cert-manager.io/certificate-name: directory-tls
      cert-manager.io/certificate-revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    name: directory-tls-1
    namespace: directory
    ownerReferences:
    - apiVersion: cert-manager.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Certificate
      name: directory-tls
      uid: f2bfe48d-01b8-4754-a2e1-03a42cbc1776
    resourceVersion: '6787225'
    uid: 6e8dddab-a88b-4ae7-9c95-f6f7924283de
  spec:
    issuerRef:
      group: cert-manager.io
      kind: ClusterIssuer
      name: internal-ca
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Certificate request has been approved by cert-manager.io
      reason: cert-manager.io
      status: 'True'
      type: Approved
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Referenced issuer does not have a Ready status condition
      reason: Pending
      status: 'False'
      type: Ready
- apiVersion: cert-manager.io/v1
  kind: CertificateRequest
  metadata:
    annotations:
      cert-manager.io/certificate-name: ledger-tls
      cert-manager.io/certificate-revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    name: ledger-tls-1
    namespace: ledger
    ownerReferences:
    - apiVersion: cert-manager.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Certificate
      name: ledger-tls
      uid: bdfb3020-e1bd-41ea-b161-565b3306e9ff
    resourceVersion: '16351745'
    uid: 95bccc06-6d48-4b76-a4ee-8734ef5dcf73
  spec:
    issuerRef:
      group: cert-manager.io
      kind: ClusterIssuer
      name: internal-ca
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Certificate request has been approved by cert-manager.io
      reason: cert-manager.io
      status: 'True'
      type: Approved
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: Referenced issuer does not have a Ready status condition
      reason: Pending
      status: 'False'
      type: Ready
- apiVersion: cert-manager.io/v1
  kind: ClusterIssuer
  metadata:
    creationTimestamp: '2026-12-31T09:25:00Z'
    generation: 1
    name: internal-ca
    resourceVersion: '10358188'
    uid: 04326645-be34-4551-9251-6cee002655fa
  spec:
    ca:
      secretName: internal-ca-keypair
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:25:00Z'
      message: 'Error getting keypair for CA issuer: secrets "internal-ca-keypair" not found'
      observedGeneration: 1
      reason: ErrGetKeyPair
      status: 'False'
      type: Ready
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: cert-manager
    name: cert-manager
    namespace: cert-manager
    resourceVersion: '13132248'
    uid: c1701a33-7ade-423b-8351-87451e81d210
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: cert-manager
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cert-manager
      spec:
        containers:
        - args:
          - --v=2
          - --cluster-resource-namespace=cert-manager
          image: registry.example.com/apps/cert-manager-controller:2.4.1
          name: cert-manager-controller
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "cert-manager-w5hkk746lt" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: cert-manager-webhook
    name: cert-manager-webhook
    namespace: cert-manager
    resourceVersion: '14352913'
    uid: f0fc46b8-7bcc-463e-bad5-057ef61b45ea
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: cert-manager-webhook
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cert-manager-webhook
      spec:
        containers:
        - image: registry.example.com/apps/webhook:2.4.1
          name: webhook
          ports:
          - containerPort: 10250
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "cert-manager-webhook-8xhnmk288z" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    labels:
      app: directory
    name: directory
    namespace: directory
    resourceVersion: '10447169'
    uid: 215e4518-6f1c-48e4-95a8-912c043116d3
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: directory
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: directory
      spec:
        containers:
        - image: registry.example.com/apps/directory:2.4.1
          name: directory
          ports:
          - containerPort: 8443
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /tls
            name: tls
        volumes:
        - name: tls
          secret:
            secretName: directory-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      lastUpdateTime: '2026-12-31T09:40:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      lastUpdateTime: '2026-12-31T09:50:00Z'
      message: ReplicaSet "directory-wq8rrf964t" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      k8s-app: kube-dns
    name: coredns
    namespace: kube-system
    resourceVersion: '11003940'
    uid: a544a3ee-88a1-4870-bfcf-bb5e33eddea8
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        k8s-app: kube-dns
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          k8s-app: kube-dns
      spec:
        containers:
        - image: registry.example.com/k8s/coredns:v1.12.1
          name: coredns
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "coredns-njdl2vnvwk" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    labels:
      app: ledger
    name: ledger
    namespace: ledger
    resourceVersion: '4316662'
    uid: 6a050709-742c-4761-aa04-b8fe44dd4018
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: ledger
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: ledger
      spec:
        containers:
        - image: registry.example.com/apps/ledger:2.4.1
          name: ledger
          ports:
          - containerPort: 8443
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /tls
            name: tls
        volumes:
        - name: tls
          secret:
            secretName: ledger-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      lastUpdateTime: '2026-12-31T09:40:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      lastUpdateTime: '2026-12-31T09:50:00Z'
      message: ReplicaSet "ledger-jwvpprd8c7" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.2.15
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: cert-manager-webhook-8xhnmk288z-qsbmk
      namespace: cert-manager
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: cert-manager-webhook
    name: cert-manager-webhook-xxkbn
    namespace: cert-manager
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: cert-manager-webhook
      uid: 8a871ff6-e884-4657-923d-55ab5a3677fb
    resourceVersion: '16003222'
    uid: 460a7919-4a86-4528-a0c2-5256f8530789
  ports:
  - name: https
    port: 10250
    protocol: TCP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints: null
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    labels:
      kubernetes.io/service-name: directory
    name: directory-cchjk
    namespace: directory
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: directory
      uid: d5985a4f-fb1a-467e-85cf-dcb90b569f34
    resourceVersion: '15530361'
    uid: 3c819442-e286-434f-bc2e-8b405188ddb4
  ports: null
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.1.11
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: coredns-njdl2vnvwk-xqj7n
      namespace: kube-system
  - addresses:
    - 10.244.1.12
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: coredns-njdl2vnvwk-kfkmj
      namespace: kube-system
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: kube-dns
    name: kube-dns-ngm5x
    namespace: kube-system
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: kube-dns
      uid: 69483e75-1225-4ea3-b100-d427295081af
    resourceVersion: '419303'
    uid: e59730e4-e7b9-479d-9365-992d3f056201
  ports:
  - name: dns
    port: 53
    protocol: UDP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints: null
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    labels:
      kubernetes.io/service-name: ledger
    name: ledger-6hpw9
    namespace: ledger
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: ledger
      uid: ac151e23-b1e3-41c5-b1af-3d240f4d6735
    resourceVersion: '16353659'
    uid: cba8198f-65c9-4d32-b86d-2e970ec96c45
  ports: null
- apiVersion: v1
  count: 14
  firstTimestamp: '2026-12-31T09:25:00Z'
  involvedObject:
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    name: internal-ca
    uid: 04326645-be34-4551-9251-6cee002655fa
  kind: Event
  lastTimestamp: '2026-12-31T11:52:00Z'
  message: 'Error getting keypair for CA issuer: secrets "internal-ca-keypair" not found'
  metadata:
    creationTimestamp: '2026-12-31T09:25:00Z'
    name: internal-ca.d152e6408827baab
    namespace: default
    resourceVersion: '11143654'
    uid: 5261067b-c0bd-46c5-af93-3f5aacf1fc13
  reason: ErrGetKeyPair
  reportingComponent: cert-manager-clusterissuers
  source:
    component: cert-manager-clusterissuers
  type: Warning
- apiVersion: v1
  count: 76
  firstTimestamp: '2026-12-31T09:40:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: directory-wq8rrf964t-xblj8
    namespace: directory
    uid: eca2c3a3-edd4-4326-8ee5-3de14fb322db
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'MountVolume.SetUp failed for volume "tls" : secret "directory-tls" not found'
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    name: directory-wq8rrf964t-xblj8.b802ec267ed6b3fe
    namespace: directory
    resourceVersion: '13847368'
    uid: fb6c4971-1951-4715-a1de-ef989f1ee8f1
  reason: FailedMount
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 76
  firstTimestamp: '2026-12-31T09:40:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-jwvpprd8c7-8xzck
    namespace: ledger
    uid: 2b35c301-31f0-483b-a04c-af30748c5273
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'MountVolume.SetUp failed for volume "tls" : secret "ledger-tls" not found'
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    name: ledger-jwvpprd8c7-8xzck.26536b1a769f1343
    namespace: ledger
    resourceVersion: '520577'
    uid: 290bf4ba-f9f5-4e0e-93ad-353deeef6c68
  reason: FailedMount
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: cert-manager
    name: cert-manager
    resourceVersion: '16337164'
    uid: effcd81a-3478-4e4f-ad5f-a406abd0822b
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: '8478617'
    uid: 52bc5136-7f6a-4f6b-ae20-67d117a7ff30
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: directory
    name: directory
    resourceVersion: '6850902'
    uid: c1797d43-5132-4c55-8b58-b6a6ea430dad
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: '3088946'
    uid: 2807ee33-3643-49ae-97fa-e2fac1e4913b
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: ledger
    name: ledger
    resourceVersion: '12666660'
    uid: 74e6b5b8-258e-4838-a740-512387645780
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: pki
    name: pki
    resourceVersion: '6483822'
    uid: 9d3bc7cc-da21-4c39-8830-bb59504f10ff
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: cp-0
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
    name: cp-0
    resourceVersion: '5758158'
    uid: c54d7d6b-4d47-44f0-9339-9d9a2faef67f
  spec:
    podCIDR: 10.244.0.0/24
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/control-plane
  status:
    addresses:
    - address: 192.0.2.10
      type: InternalIP
    allocatable:
      cpu: 7500m
      memory: 31000000Ki
      pods: '250'
    capacity:
      cpu: '8'
      memory: 32150000Ki
      pods: '250'
    conditions:
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      architecture: amd64
      kubeletVersion: v1.34.3
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: worker-0
      kubernetes.io/os: linux
    name: worker-0
    resourceVersion: '15178824'
    uid: 7f665b74-5d00-4c25-9ab7-f93b14e3f1a9
  spec:
    podCIDR: 10.244.1.0/24
  status:
    addresses:
    - address: 192.0.2.11
      type: InternalIP
    allocatable:
      cpu: 7500m
      memory: 31000000Ki
      pods: '250'
    capacity:
      cpu: '8'
      memory: 32150000Ki
      pods: '250'
    conditions:
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      architecture: amd64
      kubeletVersion: v1.34.3
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    resourceVersion: '12258870'
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  spec:
    podCIDR: 10.244.2.0/24
  status:
    addresses:
    - address: 192.0.2.12
      type: InternalIP
    allocatable:
      cpu: 7500m
      memory: 31000000Ki
      pods: '250'
    capacity:
      cpu: '8'
      memory: 32150000Ki
      pods: '250'
    conditions:
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      architecture: amd64
      kubeletVersion: v1.34.3
      operatingSystem: linux
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: cert-manager
      pod-template-hash: w5hkk746lt
    name: cert-manager-w5hkk746lt-xk2fx
    namespace: cert-manager
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cert-manager-w5hkk746lt
      uid: 59599e9a-a54f-4a65-8665-0fef488a442d
    resourceVersion: '4024931'
    uid: fc738216-ac18-41c5-863c-2baf07231b7b
  spec:
    containers:
    - args:
      - --v=2
      - --cluster-resource-namespace=cert-manager
      image: registry.example.com/apps/cert-manager-controller:2.4.1
      name: cert-manager-controller
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/cert-manager-controller:2.4.1
      name: cert-manager-controller
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.14
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: cert-manager-webhook
      pod-template-hash: 8xhnmk288z
    name: cert-manager-webhook-8xhnmk288z-qsbmk
    namespace: cert-manager
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cert-manager-webhook-8xhnmk288z
      uid: 7cde2050-539e-45e4-9597-754c8b31d025
    resourceVersion: '8150118'
    uid: 06574c96-5dad-46ae-9cc9-218bbd0d9951
  spec:
    containers:
    - image: registry.example.com/apps/webhook:2.4.1
      name: webhook
      ports:
      - containerPort: 10250
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/webhook:2.4.1
      name: webhook
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.15
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    labels:
      app: directory
      pod-template-hash: wq8rrf964t
    name: directory-wq8rrf964t-xblj8
    namespace: directory
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: directory-wq8rrf964t
      uid: d09eef67-9266-47a8-8eab-fc438cd81256
    resourceVersion: '7392235'
    uid: eca2c3a3-edd4-4326-8ee5-3de14fb322db
  spec:
    containers:
    - image: registry.example.com/apps/directory:2.4.1
      name: directory
      ports:
      - containerPort: 8443
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /tls
        name: tls
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - name: tls
      secret:
        secretName: directory-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: 'containers with unready status: [directory]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: 'containers with unready status: [directory]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/directory:2.4.1
      name: directory
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.12
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T09:40:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      k8s-app: kube-dns
      pod-template-hash: njdl2vnvwk
    name: coredns-njdl2vnvwk-kfkmj
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: coredns-njdl2vnvwk
      uid: de0a77f7-c94b-409d-a375-80ec9bf6e82b
    resourceVersion: '11188702'
    uid: a3d2dc5f-3dc6-4a1a-ba98-20548fdca384
  spec:
    containers:
    - image: registry.example.com/k8s/coredns:v1.12.1
      name: coredns
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/k8s/coredns:v1.12.1
      name: coredns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.12
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      k8s-app: kube-dns
      pod-template-hash: njdl2vnvwk
    name: coredns-njdl2vnvwk-xqj7n
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: coredns-njdl2vnvwk
      uid: de0a77f7-c94b-409d-a375-80ec9bf6e82b
    resourceVersion: '4230557'
    uid: 7f79ac4d-b690-479e-9b60-3272d4efb858
  spec:
    containers:
    - image: registry.example.com/k8s/coredns:v1.12.1
      name: coredns
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/k8s/coredns:v1.12.1
      name: coredns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.11
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    labels:
      app: ledger
      pod-template-hash: jwvpprd8c7
    name: ledger-jwvpprd8c7-8xzck
    namespace: ledger
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: ledger-jwvpprd8c7
      uid: f4a5707f-f60c-4bc6-b71e-ff27115828f0
    resourceVersion: '12596253'
    uid: 2b35c301-31f0-483b-a04c-af30748c5273
  spec:
    containers:
    - image: registry.example.com/apps/ledger:2.4.1
      name: ledger
      ports:
      - containerPort: 8443
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /tls
        name: tls
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - name: tls
      secret:
        secretName: ledger-tls
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: 'containers with unready status: [ledger]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      message: 'containers with unready status: [ledger]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/ledger:2.4.1
      name: ledger
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.11
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T09:40:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: cert-manager
      pod-template-hash: w5hkk746lt
    name: cert-manager-w5hkk746lt
    namespace: cert-manager
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cert-manager
      uid: c1701a33-7ade-423b-8351-87451e81d210
    resourceVersion: '13608912'
    uid: 59599e9a-a54f-4a65-8665-0fef488a442d
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: cert-manager
        pod-template-hash: w5hkk746lt
    template:
      metadata:
        labels:
          app: cert-manager
          pod-template-hash: w5hkk746lt
      spec:
        containers:
        - args:
          - --v=2
          - --cluster-resource-namespace=cert-manager
          image: registry.example.com/apps/cert-manager-controller:2.4.1
          name: cert-manager-controller
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: cert-manager-webhook
      pod-template-hash: 8xhnmk288z
    name: cert-manager-webhook-8xhnmk288z
    namespace: cert-manager
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cert-manager-webhook
      uid: f0fc46b8-7bcc-463e-bad5-057ef61b45ea
    resourceVersion: '6312847'
    uid: 7cde2050-539e-45e4-9597-754c8b31d025
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: cert-manager-webhook
        pod-template-hash: 8xhnmk288z
    template:
      metadata:
        labels:
          app: cert-manager-webhook
          pod-template-hash: 8xhnmk288z
      spec:
        containers:
        - image: registry.example.com/apps/webhook:2.4.1
          name: webhook
          ports:
          - containerPort: 10250
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    labels:
      app: directory
      pod-template-hash: wq8rrf964t
    name: directory-wq8rrf964t
    namespace: directory
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: directory
      uid: 215e4518-6f1c-48e4-95a8-912c043116d3
    resourceVersion: '13664914'
    uid: d09eef67-9266-47a8-8eab-fc438cd81256
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: directory
        pod-template-hash: wq8rrf964t
    template:
      metadata:
        labels:
          app: directory
          pod-template-hash: wq8rrf964t
      spec:
        containers:
        - image: registry.example.com/apps/directory:2.4.1
          name: directory
          ports:
          - containerPort: 8443
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /tls
            name: tls
        volumes:
        - name: tls
          secret:
            secretName: directory-tls
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      k8s-app: kube-dns
      pod-template-hash: njdl2vnvwk
    name: coredns-njdl2vnvwk
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: coredns
      uid: a544a3ee-88a1-4870-bfcf-bb5e33eddea8
    resourceVersion: '8223544'
    uid: de0a77f7-c94b-409d-a375-80ec9bf6e82b
  spec:
    replicas: 2
    selector:
      matchLabels:
        k8s-app: kube-dns
        pod-template-hash: njdl2vnvwk
    template:
      metadata:
        labels:
          k8s-app: kube-dns
          pod-template-hash: njdl2vnvwk
      spec:
        containers:
        - image: registry.example.com/k8s/coredns:v1.12.1
          name: coredns
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:40:00Z'
    generation: 1
    labels:
      app: ledger
      pod-template-hash: jwvpprd8c7
    name: ledger-jwvpprd8c7
    namespace: ledger
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: ledger
      uid: 6a050709-742c-4761-aa04-b8fe44dd4018
    resourceVersion: '2026809'
    uid: f4a5707f-f60c-4bc6-b71e-ff27115828f0
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: ledger
        pod-template-hash: jwvpprd8c7
    template:
      metadata:
        labels:
          app: ledger
          pod-template-hash: jwvpprd8c7
      spec:
        containers:
        - image: registry.example.com/apps/ledger:2.4.1
          name: ledger
          ports:
          - containerPort: 8443
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /tls
            name: tls
        volumes:
        - name: tls
          secret:
            secretName: ledger-tls
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  data:
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJQekNCNWFBREFnRUNBZ0lTWnpBS0JnZ3Foa2pPUFFRREFqQWVNUnd3R2dZRFZRUUREQk5GZUdGdGNHeGwKSUVsdWRHVnlibUZzSUVOQk1CNFhEVEkyTVRJeU9URXlNREF3TUZvWERUSTNNVEl5T1RFeU1EQXdNRm93SGpFYwpNQm9HQTFVRUF3d1RSWGhoYlhCc1pTQkpiblJsY201aGJDQkRRVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5CkF3RUhBMElBQkswamU0WUpiWjhwdnBtaTMxbTkxVmxuYktnNW5WYzVYWEhMRHN0cUI1RVd1UUJwZTZKZTc0MEgKeEJBRjMxZFZXbWJxZFIyQ2JIcEZGSHhDdlBvbnVFbWpFekFSTUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3Q2dZSQpLb1pJemowRUF3SURTUUF3UmdJaEFJeWJBV2Y3dDFzdHFMR2pYMzgwaWRGbFNQR2VmYm84YnZwMTJTcUowNzV6CkFpRUEvbTJITHVONDRzQ3pzQ2NhUVpsYmc4WkNkejBvVVdRN1J4Zi9yaGpiVzA4PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    tls.key: bm90LWEtcmVhbC1rZXk=
  kind: Secret
  metadata:
    creationTimestamp: '2026-12-31T09:20:00Z'
    name: internal-ca-keypair
    namespace: pki
    resourceVersion: '6223180'
    uid: d2429b74-c530-4af2-8f9d-2e9c1bc8f48d
  type: kubernetes.io/tls
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: cert-manager-webhook
    namespace: cert-manager
    resourceVersion: '13153764'
    uid: 8a871ff6-e884-4657-923d-55ab5a3677fb
  spec:
    clusterIP: 10.96.4.16
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 10250
    selector:
      app: cert-manager-webhook
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    name: directory
    namespace: directory
    resourceVersion: '10518600'
    uid: d5985a4f-fb1a-467e-85cf-dcb90b569f34
  spec:
    clusterIP: 10.96.4.20
    ports:
    - name: http
      port: 8443
      protocol: TCP
      targetPort: 8443
    selector:
      app: directory
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: kube-dns
    namespace: kube-system
    resourceVersion: '513073'
    uid: 69483e75-1225-4ea3-b100-d427295081af
  spec:
    clusterIP: 10.96.0.10
    ports:
    - name: dns
      port: 53
      protocol: UDP
      targetPort: 53
    selector:
      k8s-app: kube-dns
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T09:40:00Z'
    name: ledger
    namespace: ledger
    resourceVersion: '1230786'
    uid: ac151e23-b1e3-41c5-b1af-3d240f4d6735
  spec:
    clusterIP: 10.96.4.18
    ports:
    - name: http
      port: 8443
      protocol: TCP
      targetPort: 8443
    selector:
      app: ledger
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
