apiVersion: v1
items:
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: secrets-store.csi.k8s.io
    resourceVersion: '2084179'
    uid: 79df2aa2-2a6a-47a4-b000-00646756ad9c
  spec:
    attachRequired: false
    podInfoOnMount: true
    volumeLifecycleModes:
    - Ephemeral
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: cp-0
    resourceVersion: '8152715'
    uid: 00c3bed4-35c3-4cf3-b99a-30d8d0f85dac
  spec:
    drivers: null
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: worker-0
    resourceVersion: '7829932'
    uid: 5539a450-3b47-4ed5-b4e9-9a3cc13f8f21
  spec:
    drivers:
    - name: secrets-store.csi.k8s.io
      nodeID: worker-0
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: worker-1
    resourceVersion: '11170157'
    uid: e180ca2f-d558-4301-a571-5293619a886c
  spec:
    drivers:
    - name: secrets-store.csi.k8s.io
      nodeID: worker-1
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: '2026-12-31T07:00:00Z'
    generation: 1
    name: worker-2
    resourceVersion: '16724189'
    uid: 4e0e7378-2241-4354-9246-fea6fc2d6f37
  spec:
    drivers: null
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: secrets-store-csi-driver
    name: secrets-store-csi-driver
    namespace: kube-system
    resourceVersion: '4892079'
    uid: 4b0cda1f-1cdf-4058-a95e-f7da86689ec4
  spec:
    selector:
      matchLabels:
        app: secrets-store-csi-driver
    template:
      metadata:
        labels:
          app: secrets-store-csi-driver
      spec:
        containers:
        - image: registry.example.com/apps/secrets-store:2.4.1
          name: secrets-store
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        - args:
          - --csi-address=/csi/csi.sock
          - --kubelet-registration-path=/var/lib/kubelet/plugins/csi-secrets-store/csi.sock
          image: registry.example.com/apps/node-driver-registrar:2.4.1
          name: node-driver-registrar
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          kubernetes.io/os: linux
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    numberReady: 2
    observedGeneration: 1
    updatedNumberScheduled: 2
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    generation: 1
    labels:
      app: gateway
    name: gateway
    namespace: payments
    resourceVersion: '2406377'
    uid: 0ad8d9d4-6197-4414-aaf1-7c9f0bb815fe
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: gateway
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: gateway
      spec:
        containers:
        - image: registry.example.com/apps/gateway:2.4.1
          name: gateway
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        nodeSelector:
          pool: payments
        tolerations:
        - effect: NoSchedule
          key: dedicated
          operator: Equal
          value: payments
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      lastUpdateTime: '2026-12-31T10:25:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:35:00Z'
      lastUpdateTime: '2026-12-31T10:35:00Z'
      message: ReplicaSet "gateway-wbkkmpbbgm" has timed out progressing.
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    generation: 1
    labels:
      app: refunds
    name: refunds
    namespace: payments
    resourceVersion: '7815949'
    uid: f00f96f7-ce84-4efe-a8c6-bc32d6a2d2b7
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: refunds
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: refunds
      spec:
        containers:
        - image: registry.example.com/apps/refunds:2.4.1
          name: refunds
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        nodeSelector:
          pool: payments
        tolerations:
        - effect: NoSchedule
          key: dedicated
          operator: Equal
          value: payments
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      lastUpdateTime: '2026-12-31T10:25:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:35:00Z'
      lastUpdateTime: '2026-12-31T10:35:00Z'
      message: ReplicaSet "refunds-6jpwrnjlgm" has timed out progressing.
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
      app: statements
    name: statements
    namespace: payments
    resourceVersion: '5704521'
    uid: 278debf2-6f89-4c9a-a2a6-03662d2e3711
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: statements
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: statements
      spec:
        containers:
        - image: registry.example.com/apps/statements:2.4.1
          name: statements
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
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
      message: ReplicaSet "statements-m7cz5222jg" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    labels:
      kubernetes.io/service-name: gateway
    name: gateway-rzp6z
    namespace: payments
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: gateway
      uid: 9ac803b7-fd5c-4ba6-88af-c47403996fff
    resourceVersion: '16203189'
    uid: dfff56eb-11b8-435c-9143-b6dc6cd03a10
  ports: null
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints: null
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T10:25:00Z'
    labels:
      kubernetes.io/service-name: refunds
    name: refunds-jxl8b
    namespace: payments
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: refunds
      uid: 2230ceb1-24bb-4995-ad09-5414e33abaae
    resourceVersion: '9838174'
    uid: a64726e1-d546-409b-9934-366c537c6a1d
  ports: null
- apiVersion: v1
  count: 54
  firstTimestamp: '2026-12-31T10:25:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: gateway-wbkkmpbbgm-fxtj8
    namespace: payments
    uid: 32c4f76b-a640-4680-a8a9-b0673868c345
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'MountVolume.SetUp failed for volume "keys" : kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name secrets-store.csi.k8s.io not found in the list of registered CSI drivers'
  metadata:
    creationTimestamp: '2026-12-31T10:25:00Z'
    name: gateway-wbkkmpbbgm-fxtj8.1aa52734a2c2ca62
    namespace: payments
    resourceVersion: '10773249'
    uid: aa2682cb-6211-4480-aad9-8da5d0773a2d
  reason: FailedMount
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 54
  firstTimestamp: '2026-12-31T10:25:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: refunds-6jpwrnjlgm-9gxk6
    namespace: payments
    uid: 79ba2577-00b7-4615-afba-be754424fcbb
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'MountVolume.SetUp failed for volume "keys" : kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name secrets-store.csi.k8s.io not found in the list of registered CSI drivers'
  metadata:
    creationTimestamp: '2026-12-31T10:25:00Z'
    name: refunds-6jpwrnjlgm-9gxk6.81c2e74ea9c07102
    namespace: payments
    resourceVersion: '1455628'
    uid: 139254ab-9304-4f54-a984-9fd708962266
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
      kubernetes.io/metadata.name: payments
    name: payments
    resourceVersion: '12377274'
    uid: c07c71f9-9054-4738-8306-dde8551d8f97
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
  kind: Node
  metadata:
    creationTimestamp: '2026-12-31T07:00:00Z'
    labels:
      kubernetes.io/hostname: worker-2
      kubernetes.io/os: linux
      pool: payments
    name: worker-2
    resourceVersion: '9369147'
    uid: b804003b-745b-4166-b145-95b951da9387
  spec:
    podCIDR: 10.244.3.0/24
    taints:
    - effect: NoSchedule
      key: dedicated
      value: payments
  status:
    addresses:
    - address: 192.0.2.13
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
      lastTransitionTime: '2026-12-31T07:00:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T07:00:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T07:00:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T07:00:00Z'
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: secrets-store-csi-driver
    name: secrets-store-csi-driver-62hhj
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: secrets-store-csi-driver
      uid: 4b0cda1f-1cdf-4058-a95e-f7da86689ec4
    resourceVersion: '16388069'
    uid: ef35c94d-d148-4961-8282-45c638545af4
  spec:
    containers:
    - image: registry.example.com/apps/secrets-store:2.4.1
      name: secrets-store
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    - args:
      - --csi-address=/csi/csi.sock
      - --kubelet-registration-path=/var/lib/kubelet/plugins/csi-secrets-store/csi.sock
      image: registry.example.com/apps/node-driver-registrar:2.4.1
      name: node-driver-registrar
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    nodeSelector:
      kubernetes.io/os: linux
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
    - image: registry.example.com/apps/secrets-store:2.4.1
      name: secrets-store
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    - image: registry.example.com/apps/node-driver-registrar:2.4.1
      name: node-driver-registrar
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: secrets-store-csi-driver
    name: secrets-store-csi-driver-f8xkk
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: secrets-store-csi-driver
      uid: 4b0cda1f-1cdf-4058-a95e-f7da86689ec4
    resourceVersion: '14651131'
    uid: 90423e7e-392b-4861-8aa5-e1ccd422a696
  spec:
    containers:
    - image: registry.example.com/apps/secrets-store:2.4.1
      name: secrets-store
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    - args:
      - --csi-address=/csi/csi.sock
      - --kubelet-registration-path=/var/lib/kubelet/plugins/csi-secrets-store/csi.sock
      image: registry.example.com/apps/node-driver-registrar:2.4.1
      name: node-driver-registrar
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    nodeSelector:
      kubernetes.io/os: linux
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
    - image: registry.example.com/apps/secrets-store:2.4.1
      name: secrets-store
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    - image: registry.example.com/apps/node-driver-registrar:2.4.1
      name: node-driver-registrar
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    labels:
      app: gateway
      pod-template-hash: wbkkmpbbgm
    name: gateway-wbkkmpbbgm-fxtj8
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: gateway-wbkkmpbbgm
      uid: 5dec88f9-9a6b-4afe-9382-3895f2182757
    resourceVersion: '9261024'
    uid: 32c4f76b-a640-4680-a8a9-b0673868c345
  spec:
    containers:
    - image: registry.example.com/apps/gateway:2.4.1
      name: gateway
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /mnt/keys
        name: keys
    nodeName: worker-2
    nodeSelector:
      pool: payments
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - effect: NoSchedule
      key: dedicated
      operator: Equal
      value: payments
    volumes:
    - csi:
        driver: secrets-store.csi.k8s.io
        readOnly: true
        volumeAttributes:
          secretProviderClass: vault
      name: keys
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      message: 'containers with unready status: [gateway]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      message: 'containers with unready status: [gateway]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/gateway:2.4.1
      name: gateway
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.13
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T10:25:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T10:25:00Z'
    labels:
      app: refunds
      pod-template-hash: 6jpwrnjlgm
    name: refunds-6jpwrnjlgm-9gxk6
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: refunds-6jpwrnjlgm
      uid: 4b062639-ac98-476e-8096-70f42a85d3de
    resourceVersion: '6616995'
    uid: 79ba2577-00b7-4615-afba-be754424fcbb
  spec:
    containers:
    - image: registry.example.com/apps/refunds:2.4.1
      name: refunds
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /mnt/keys
        name: keys
    nodeName: worker-2
    nodeSelector:
      pool: payments
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - effect: NoSchedule
      key: dedicated
      operator: Equal
      value: payments
    volumes:
    - csi:
        driver: secrets-store.csi.k8s.io
        readOnly: true
        volumeAttributes:
          secretProviderClass: vault
      name: keys
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      message: 'containers with unready status: [refunds]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      message: 'containers with unready status: [refunds]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T10:25:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/refunds:2.4.1
      name: refunds
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.13
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T10:25:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: statements
      pod-template-hash: m7cz5222jg
    name: statements-m7cz5222jg-sgm5k
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: statements-m7cz5222jg
      uid: 1fa94615-5e10-4907-b793-db76871557e8
    resourceVersion: '707467'
    uid: 2f93c784-919b-4d9c-b802-aab9b87eb094
  spec:
    containers:
    - image: registry.example.com/apps/statements:2.4.1
      name: statements
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /mnt/keys
        name: keys
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - csi:
        driver: secrets-store.csi.k8s.io
        readOnly: true
        volumeAttributes:
          secretProviderClass: vault
      name: keys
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
    - image: registry.example.com/apps/statements:2.4.1
      name: statements
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.16
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    generation: 1
    labels:
      app: gateway
      pod-template-hash: wbkkmpbbgm
    name: gateway-wbkkmpbbgm
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: gateway
      uid: 0ad8d9d4-6197-4414-aaf1-7c9f0bb815fe
    resourceVersion: '3280060'
    uid: 5dec88f9-9a6b-4afe-9382-3895f2182757
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: gateway
        pod-template-hash: wbkkmpbbgm
    template:
      metadata:
        labels:
          app: gateway
          pod-template-hash: wbkkmpbbgm
      spec:
        containers:
        - image: registry.example.com/apps/gateway:2.4.1
          name: gateway
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        nodeSelector:
          pool: payments
        tolerations:
        - effect: NoSchedule
          key: dedicated
          operator: Equal
          value: payments
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T10:25:00Z'
    generation: 1
    labels:
      app: refunds
      pod-template-hash: 6jpwrnjlgm
    name: refunds-6jpwrnjlgm
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: refunds
      uid: f00f96f7-ce84-4efe-a8c6-bc32d6a2d2b7
    resourceVersion: '8063011'
    uid: 4b062639-ac98-476e-8096-70f42a85d3de
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: refunds
        pod-template-hash: 6jpwrnjlgm
    template:
      metadata:
        labels:
          app: refunds
          pod-template-hash: 6jpwrnjlgm
      spec:
        containers:
        - image: registry.example.com/apps/refunds:2.4.1
          name: refunds
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        nodeSelector:
          pool: payments
        tolerations:
        - effect: NoSchedule
          key: dedicated
          operator: Equal
          value: payments
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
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
      app: statements
      pod-template-hash: m7cz5222jg
    name: statements-m7cz5222jg
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: statements
      uid: 278debf2-6f89-4c9a-a2a6-03662d2e3711
    resourceVersion: '6694725'
    uid: 1fa94615-5e10-4907-b793-db76871557e8
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: statements
        pod-template-hash: m7cz5222jg
    template:
      metadata:
        labels:
          app: statements
          pod-template-hash: m7cz5222jg
      spec:
        containers:
        - image: registry.example.com/apps/statements:2.4.1
          name: statements
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /mnt/keys
            name: keys
        volumes:
        - csi:
            driver: secrets-store.csi.k8s.io
            readOnly: true
            volumeAttributes:
              secretProviderClass: vault
          name: keys
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: secrets-store.csi.x-k8s.io/v1
  kind: SecretProviderClass
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: vault
    namespace: payments
    resourceVersion: '3462747'
    uid: 4b4641e1-52dd-4a46-a184-3baa831a976e
  spec:
    provider: azure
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
    creationTimestamp: '2026-12-31T10:25:00Z'
    name: gateway
    namespace: payments
    resourceVersion: '12938092'
    uid: 9ac803b7-fd5c-4ba6-88af-c47403996fff
  spec:
    clusterIP: 10.96.4.18
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: gateway
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T10:25:00Z'
    name: refunds
    namespace: payments
    resourceVersion: '280176'
    uid: 2230ceb1-24bb-4995-ad09-5414e33abaae
  spec:
    clusterIP: 10.96.4.20
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: refunds
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
