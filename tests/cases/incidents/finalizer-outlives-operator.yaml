apiVersion: v1
items:
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: v1beta1.metrics.k8s.io
    resourceVersion: '1495868'
    uid: 5044dec4-d7ab-415b-80c3-2bc202c15096
  spec:
    group: metrics.k8s.io
    service:
      name: metrics-server
      namespace: kube-system
      port: 443
    version: v1beta1
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: all checks passed
      reason: Passed
      status: 'True'
      type: Available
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: metrics-server
    name: metrics-server
    namespace: kube-system
    resourceVersion: '16061715'
    uid: 30794a84-05c4-46bb-a37b-62bbd3df8dfb
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: metrics-server
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: metrics-server
      spec:
        containers:
        - image: registry.example.com/apps/metrics-server:2.4.1
          name: metrics-server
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
      message: ReplicaSet "metrics-server-nn5qt96sdl" has successfully progressed.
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
      app: wiki
    name: wiki
    namespace: wiki
    resourceVersion: '380715'
    uid: d5808655-8db3-4e08-bfcc-ed2f5d88352b
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: wiki
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: wiki
      spec:
        containers:
        - image: registry.example.com/apps/wiki:2.4.1
          name: wiki
          ports:
          - containerPort: 8080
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
      message: ReplicaSet "wiki-78kcc5czqq" has successfully progressed.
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
  endpoints:
  - addresses:
    - 10.244.2.16
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: metrics-server-nn5qt96sdl-52tkb
      namespace: kube-system
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: metrics-server
    name: metrics-server-6l6x2
    namespace: kube-system
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: metrics-server
      uid: 93a7a7aa-d690-4e0e-89e0-5dd57967f382
    resourceVersion: '422566'
    uid: 5a583d75-aedf-4241-8905-722278cecf21
  ports:
  - name: https
    port: 10250
    protocol: TCP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.2.14
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: wiki-78kcc5czqq-t7tfm
      namespace: wiki
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: wiki
    name: wiki-pkv6w
    namespace: wiki
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: wiki
      uid: b0aaee6f-119d-442e-9081-1364132ac4d2
    resourceVersion: '14858423'
    uid: 37a3cd11-8d83-4960-98fc-36d94a5a7712
  ports:
  - name: http
    port: 8080
    protocol: TCP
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
    deletionTimestamp: '2026-12-30T11:00:00Z'
    labels:
      kubernetes.io/metadata.name: search
    name: search
    resourceVersion: '4785484'
    uid: b270b6b5-7172-42ba-8c62-412d3130dc78
  spec:
    finalizers:
    - kubernetes
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T11:00:00Z'
      message: All resources successfully discovered
      reason: ResourcesDiscovered
      status: 'False'
      type: NamespaceDeletionDiscoveryFailure
    - lastTransitionTime: '2026-12-30T11:00:00Z'
      message: All legacy kube types successfully parsed
      reason: ParsedGroupVersions
      status: 'False'
      type: NamespaceDeletionGroupVersionParsingFailure
    - lastTransitionTime: '2026-12-30T11:00:00Z'
      message: All content successfully deleted, may be waiting on finalization
      reason: ContentDeleted
      status: 'False'
      type: NamespaceDeletionContentFailure
    - lastTransitionTime: '2026-12-30T11:00:00Z'
      message: 'Some resources are remaining: opensearchclusters.opensearch.opster.io has 1 resource instances'
      reason: SomeResourcesRemain
      status: 'True'
      type: NamespaceContentRemaining
    - lastTransitionTime: '2026-12-30T11:00:00Z'
      message: 'Some content in the namespace has finalizers remaining: Opster in 1 resource instances'
      reason: SomeFinalizersRemain
      status: 'True'
      type: NamespaceFinalizersRemaining
    phase: Terminating
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: wiki
    name: wiki
    resourceVersion: '13181834'
    uid: c3f22fb1-46cf-42bf-8b92-df794b13c463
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
- apiVersion: opensearch.opster.io/v1
  kind: OpenSearchCluster
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    deletionGracePeriodSeconds: 0
    deletionTimestamp: '2026-12-30T11:00:00Z'
    finalizers:
    - Opster
    generation: 1
    name: logs
    namespace: search
    resourceVersion: '5025302'
    uid: f9fbb7a4-73a9-43ce-b0a5-62dc28bddb5c
  spec:
    general:
      serviceName: logs
      version: 2.18.0
    nodePools:
    - component: nodes
      replicas: 3
      roles:
      - cluster_manager
      - data
  status:
    initialized: true
    phase: RUNNING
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
      app: metrics-server
      pod-template-hash: nn5qt96sdl
    name: metrics-server-nn5qt96sdl-52tkb
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: metrics-server-nn5qt96sdl
      uid: 6a7e0524-b763-4f3f-8aee-1e2f7249c89e
    resourceVersion: '9411929'
    uid: 35a7e3a9-7525-4c1b-9d53-856b9cd1a398
  spec:
    containers:
    - image: registry.example.com/apps/metrics-server:2.4.1
      name: metrics-server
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
    - image: registry.example.com/apps/metrics-server:2.4.1
      name: metrics-server
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.16
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: wiki
      pod-template-hash: 78kcc5czqq
    name: wiki-78kcc5czqq-t7tfm
    namespace: wiki
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: wiki-78kcc5czqq
      uid: 035c19c7-f96e-484a-ab48-0a74966a5d48
    resourceVersion: '16259686'
    uid: 5236d14e-6725-42c6-b2ed-d327dd3eeb8f
  spec:
    containers:
    - image: registry.example.com/apps/wiki:2.4.1
      name: wiki
      ports:
      - containerPort: 8080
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
    - image: registry.example.com/apps/wiki:2.4.1
      name: wiki
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.14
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: metrics-server
      pod-template-hash: nn5qt96sdl
    name: metrics-server-nn5qt96sdl
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: metrics-server
      uid: 30794a84-05c4-46bb-a37b-62bbd3df8dfb
    resourceVersion: '1004815'
    uid: 6a7e0524-b763-4f3f-8aee-1e2f7249c89e
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: metrics-server
        pod-template-hash: nn5qt96sdl
    template:
      metadata:
        labels:
          app: metrics-server
          pod-template-hash: nn5qt96sdl
      spec:
        containers:
        - image: registry.example.com/apps/metrics-server:2.4.1
          name: metrics-server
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: wiki
      pod-template-hash: 78kcc5czqq
    name: wiki-78kcc5czqq
    namespace: wiki
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: wiki
      uid: d5808655-8db3-4e08-bfcc-ed2f5d88352b
    resourceVersion: '4726773'
    uid: 035c19c7-f96e-484a-ab48-0a74966a5d48
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: wiki
        pod-template-hash: 78kcc5czqq
    template:
      metadata:
        labels:
          app: wiki
          pod-template-hash: 78kcc5czqq
      spec:
        containers:
        - image: registry.example.com/apps/wiki:2.4.1
          name: wiki
          ports:
          - containerPort: 8080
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: metrics-server
    namespace: kube-system
    resourceVersion: '6311643'
    uid: 93a7a7aa-d690-4e0e-89e0-5dd57967f382
  spec:
    clusterIP: 10.96.4.17
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 10250
    selector:
      app: metrics-server
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: wiki
    namespace: wiki
    resourceVersion: '14771696'
    uid: b0aaee6f-119d-442e-9081-1364132ac4d2
  spec:
    clusterIP: 10.96.4.15
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: wiki
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
