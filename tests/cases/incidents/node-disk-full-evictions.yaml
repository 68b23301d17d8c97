apiVersion: v1
items:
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
      app: media
    name: media
    namespace: social
    resourceVersion: '15660680'
    uid: 2b6e43a2-86ff-4dd5-a106-ecc397f855ab
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: media
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: media
      spec:
        containers:
        - image: registry.example.com/apps/media:2.4.1
          name: media
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          disk: ssd
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      lastUpdateTime: '2026-12-31T11:06:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "media-l856gvgv4d" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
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
      app: profiles
    name: profiles
    namespace: social
    resourceVersion: '5489912'
    uid: 916c6c1b-2b1f-4697-9067-298cb97c3aba
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: profiles
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: profiles
      spec:
        containers:
        - image: registry.example.com/apps/profiles:2.4.1
          name: profiles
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
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      lastUpdateTime: '2026-12-31T11:06:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "profiles-cwg2zdxgrq" has successfully progressed.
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
      app: timeline
    name: timeline
    namespace: social
    resourceVersion: '14346993'
    uid: a9ab310b-ccd9-4848-95a1-21dccacb3c59
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: timeline
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: timeline
      spec:
        containers:
        - image: registry.example.com/apps/timeline:2.4.1
          name: timeline
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          disk: ssd
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      lastUpdateTime: '2026-12-31T11:06:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "timeline-2pw4qrjdgk" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: media
    name: media-j6x76
    namespace: social
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: media
      uid: 3cd50321-e994-4a47-b5e2-5f4f0f6ef3b9
    resourceVersion: '9221843'
    uid: 0c3ceae8-d3d1-497a-9504-6aae24aea3f1
  ports: null
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.1.16
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: profiles-cwg2zdxgrq-fc27b
      namespace: social
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: profiles
    name: profiles-7sjvj
    namespace: social
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: profiles
      uid: e4d4bfa8-728e-406c-bc77-4691f7618dc4
    resourceVersion: '2137608'
    uid: 9cf8ba0f-ce90-486e-b252-cc7cbd3cacb7
  ports:
  - name: http
    port: 8080
    protocol: TCP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints: null
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: timeline
    name: timeline-8jdth
    namespace: social
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: timeline
      uid: 7f70b4b9-b877-4f81-ae57-3b3c4e2e700a
    resourceVersion: '8010625'
    uid: 76ede2b2-0333-412c-a471-4597345fb07a
  ports: null
- apiVersion: v1
  count: 210
  firstTimestamp: '2026-12-31T11:04:00Z'
  involvedObject:
    apiVersion: v1
    kind: Node
    name: worker-1
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Attempting to reclaim ephemeral-storage
  metadata:
    creationTimestamp: '2026-12-31T11:04:00Z'
    name: worker-1.287e81767f87a0cb
    namespace: default
    resourceVersion: '1558641'
    uid: 809bcb68-58f9-46f9-a9f6-e024e86e8232
  reason: EvictionThresholdMet
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 16
  firstTimestamp: '2026-12-31T10:40:00Z'
  involvedObject:
    apiVersion: v1
    kind: Node
    name: worker-1
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  kind: Event
  lastTimestamp: '2026-12-31T11:56:00Z'
  message: Failed to garbage collect required amount of images. Attempted to free 6120833024 bytes, but only found 0 bytes eligible to free.
  metadata:
    creationTimestamp: '2026-12-31T10:40:00Z'
    name: worker-1.44712facc58c4115
    namespace: default
    resourceVersion: '2111296'
    uid: 72d5a0eb-e02c-4be5-902e-2c5d34882e20
  reason: FreeDiskSpaceFailed
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T11:04:00Z'
  involvedObject:
    apiVersion: v1
    kind: Node
    name: worker-1
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  kind: Event
  lastTimestamp: '2026-12-31T11:04:00Z'
  message: 'Node worker-1 status is now: NodeHasDiskPressure'
  metadata:
    creationTimestamp: '2026-12-31T11:04:00Z'
    name: worker-1.db1bc0ae136fd46f
    namespace: default
    resourceVersion: '7323071'
    uid: dd4ef2dd-6f2f-4a22-90c2-b439105a889a
  reason: NodeHasDiskPressure
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Normal
- apiVersion: v1
  count: 10
  firstTimestamp: '2026-12-31T11:06:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: media-l856gvgv4d-vrjw7
    namespace: social
    uid: 827bceb3-f04f-461c-bc8d-5e39846d3917
  kind: Event
  lastTimestamp: '2026-12-31T11:57:00Z'
  message: '0/3 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 2 node(s) had untolerated taint(s). preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    name: media-l856gvgv4d-vrjw7.93cad451b348d44a
    namespace: social
    resourceVersion: '3519425'
    uid: a13b60b0-eb48-4637-91f1-76831580d244
  reason: FailedScheduling
  reportingComponent: default-scheduler
  source:
    component: default-scheduler
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T11:06:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: media-l856gvgv4d-zswc2
    namespace: social
    uid: 3da92821-ac55-4a80-b0a9-4be7a2321a46
  kind: Event
  lastTimestamp: '2026-12-31T11:06:00Z'
  message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container media was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    name: media-l856gvgv4d-zswc2.cf6b488da9cc2d52
    namespace: social
    resourceVersion: '16344597'
    uid: 1d7ee828-650d-49ba-aa2f-f15a2bb3a5b0
  reason: Evicted
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T11:06:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: profiles-cwg2zdxgrq-dknff
    namespace: social
    uid: d3be8e46-bf04-4e75-a552-099fa4ec615d
  kind: Event
  lastTimestamp: '2026-12-31T11:06:00Z'
  message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container profiles was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    name: profiles-cwg2zdxgrq-dknff.643a7e8a9d0ae120
    namespace: social
    resourceVersion: '10968258'
    uid: 3c314f88-6edd-4147-9b42-d7032049b5d9
  reason: Evicted
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 10
  firstTimestamp: '2026-12-31T11:06:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: timeline-2pw4qrjdgk-89ccs
    namespace: social
    uid: 6a4ae1f3-e165-4f95-a92a-d8d23ae3c525
  kind: Event
  lastTimestamp: '2026-12-31T11:57:00Z'
  message: '0/3 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 2 node(s) had untolerated taint(s). preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    name: timeline-2pw4qrjdgk-89ccs.2b78da7cb2990ab8
    namespace: social
    resourceVersion: '510327'
    uid: cd6b0a28-7b30-4bf9-b7ab-0cda0e901222
  reason: FailedScheduling
  reportingComponent: default-scheduler
  source:
    component: default-scheduler
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T11:06:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: timeline-2pw4qrjdgk-8b6hn
    namespace: social
    uid: 19bc5597-7921-4fbb-8c63-8766258b909a
  kind: Event
  lastTimestamp: '2026-12-31T11:06:00Z'
  message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container timeline was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    name: timeline-2pw4qrjdgk-8b6hn.1afb09c8d69b41ef
    namespace: social
    resourceVersion: '15378199'
    uid: 56acdd75-9e3e-4c13-819f-23fcdfe82d96
  reason: Evicted
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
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
      kubernetes.io/metadata.name: social
    name: social
    resourceVersion: '755381'
    uid: bf361c1f-ccc3-4645-853b-5d713fdf2749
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
      disk: ssd
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    resourceVersion: '12258870'
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  spec:
    podCIDR: 10.244.2.0/24
    taints:
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      timeAdded: '2026-12-31T11:04:00Z'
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
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-11-21T12:00:00Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T11:04:00Z'
      message: kubelet has disk pressure
      reason: KubeletHasDiskPressure
      status: 'True'
      type: DiskPressure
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
    creationTimestamp: '2026-12-31T11:06:00Z'
    labels:
      app: media
      pod-template-hash: l856gvgv4d
    name: media-l856gvgv4d-vrjw7
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: media-l856gvgv4d
      uid: 32ec46f1-2a11-48b3-a4d8-b740fddfdaae
    resourceVersion: '10301107'
    uid: 827bceb3-f04f-461c-bc8d-5e39846d3917
  spec:
    containers:
    - image: registry.example.com/apps/media:2.4.1
      name: media
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeSelector:
      disk: ssd
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      message: '0/3 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 2 node(s) had untolerated taint(s). preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
      reason: Unschedulable
      status: 'False'
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: media
      pod-template-hash: l856gvgv4d
    name: media-l856gvgv4d-zswc2
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: media-l856gvgv4d
      uid: 32ec46f1-2a11-48b3-a4d8-b740fddfdaae
    resourceVersion: '5922355'
    uid: 3da92821-ac55-4a80-b0a9-4be7a2321a46
  spec:
    containers:
    - image: registry.example.com/apps/media:2.4.1
      name: media
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    nodeSelector:
      disk: ssd
    restartPolicy: Always
    serviceAccountName: default
  status:
    message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container media was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
    phase: Failed
    qosClass: Burstable
    reason: Evicted
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: profiles
      pod-template-hash: cwg2zdxgrq
    name: profiles-cwg2zdxgrq-dknff
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: profiles-cwg2zdxgrq
      uid: bf93d6e5-e79e-47dc-b452-f1eef9654548
    resourceVersion: '13675199'
    uid: d3be8e46-bf04-4e75-a552-099fa4ec615d
  spec:
    containers:
    - image: registry.example.com/apps/profiles:2.4.1
      name: profiles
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
    message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container profiles was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
    phase: Failed
    qosClass: Burstable
    reason: Evicted
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    labels:
      app: profiles
      pod-template-hash: cwg2zdxgrq
    name: profiles-cwg2zdxgrq-fc27b
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: profiles-cwg2zdxgrq
      uid: bf93d6e5-e79e-47dc-b452-f1eef9654548
    resourceVersion: '6093014'
    uid: 6de1825f-4235-41b2-8774-b6483458b4ff
  spec:
    containers:
    - image: registry.example.com/apps/profiles:2.4.1
      name: profiles
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/profiles:2.4.1
      name: profiles
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T11:06:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.16
    qosClass: Burstable
    startTime: '2026-12-31T11:06:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T11:06:00Z'
    labels:
      app: timeline
      pod-template-hash: 2pw4qrjdgk
    name: timeline-2pw4qrjdgk-89ccs
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: timeline-2pw4qrjdgk
      uid: 07355feb-11a4-451a-9a8e-6378540292ff
    resourceVersion: '9438000'
    uid: 6a4ae1f3-e165-4f95-a92a-d8d23ae3c525
  spec:
    containers:
    - image: registry.example.com/apps/timeline:2.4.1
      name: timeline
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeSelector:
      disk: ssd
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:06:00Z'
      message: '0/3 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 2 node(s) had untolerated taint(s). preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
      reason: Unschedulable
      status: 'False'
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: timeline
      pod-template-hash: 2pw4qrjdgk
    name: timeline-2pw4qrjdgk-8b6hn
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: timeline-2pw4qrjdgk
      uid: 07355feb-11a4-451a-9a8e-6378540292ff
    resourceVersion: '7746723'
    uid: 19bc5597-7921-4fbb-8c63-8766258b909a
  spec:
    containers:
    - image: registry.example.com/apps/timeline:2.4.1
      name: timeline
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    nodeSelector:
      disk: ssd
    restartPolicy: Always
    serviceAccountName: default
  status:
    message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 10105632051, available: 8412204Ki. Container timeline was using 84Ki, request is 0, has larger consumption of ephemeral-storage. '
    phase: Failed
    qosClass: Burstable
    reason: Evicted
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
      app: media
      pod-template-hash: l856gvgv4d
    name: media-l856gvgv4d
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: media
      uid: 2b6e43a2-86ff-4dd5-a106-ecc397f855ab
    resourceVersion: '10916941'
    uid: 32ec46f1-2a11-48b3-a4d8-b740fddfdaae
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: media
        pod-template-hash: l856gvgv4d
    template:
      metadata:
        labels:
          app: media
          pod-template-hash: l856gvgv4d
      spec:
        containers:
        - image: registry.example.com/apps/media:2.4.1
          name: media
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          disk: ssd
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
      app: profiles
      pod-template-hash: cwg2zdxgrq
    name: profiles-cwg2zdxgrq
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: profiles
      uid: 916c6c1b-2b1f-4697-9067-298cb97c3aba
    resourceVersion: '16508373'
    uid: bf93d6e5-e79e-47dc-b452-f1eef9654548
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: profiles
        pod-template-hash: cwg2zdxgrq
    template:
      metadata:
        labels:
          app: profiles
          pod-template-hash: cwg2zdxgrq
      spec:
        containers:
        - image: registry.example.com/apps/profiles:2.4.1
          name: profiles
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
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: timeline
      pod-template-hash: 2pw4qrjdgk
    name: timeline-2pw4qrjdgk
    namespace: social
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: timeline
      uid: a9ab310b-ccd9-4848-95a1-21dccacb3c59
    resourceVersion: '11084420'
    uid: 07355feb-11a4-451a-9a8e-6378540292ff
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: timeline
        pod-template-hash: 2pw4qrjdgk
    template:
      metadata:
        labels:
          app: timeline
          pod-template-hash: 2pw4qrjdgk
      spec:
        containers:
        - image: registry.example.com/apps/timeline:2.4.1
          name: timeline
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          disk: ssd
  status:
    observedGeneration: 1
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
    name: media
    namespace: social
    resourceVersion: '4339860'
    uid: 3cd50321-e994-4a47-b5e2-5f4f0f6ef3b9
  spec:
    clusterIP: 10.96.4.15
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: media
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: profiles
    namespace: social
    resourceVersion: '10412300'
    uid: e4d4bfa8-728e-406c-bc77-4691f7618dc4
  spec:
    clusterIP: 10.96.4.17
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: profiles
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: timeline
    namespace: social
    resourceVersion: '3380425'
    uid: 7f70b4b9-b877-4f81-ae57-3b3c4e2e700a
  spec:
    clusterIP: 10.96.4.14
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: timeline
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
