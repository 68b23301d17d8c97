apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 2
    labels:
      app: nexus
    name: nexus
    namespace: artifacts
    resourceVersion: '8693312'
    uid: 06f08eea-c76f-438f-947e-c8b964bd10f9
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: nexus
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: nexus
      spec:
        containers:
        - image: registry.example.com/apps/nexus:3.29.2
          name: nexus
          ports:
          - containerPort: 8081
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /nexus-data
            name: data
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: nexus-data
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-31T11:22:00Z'
      lastUpdateTime: '2026-12-31T11:22:00Z'
      message: ReplicaSet "nexus-hrgxzkzrmj" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: graph-api
    name: graph-api
    namespace: mesh
    resourceVersion: '12828419'
    uid: 8d52320f-5ce0-4b3a-8b3e-3554587cf11c
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        app: graph-api
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: graph-api
      spec:
        containers:
        - image: registry.example.com/apps/graph-api:2.4.1
          name: graph-api
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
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
      message: ReplicaSet "graph-api-gg92vrpfn6" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.1.15
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: nexus-g4hqzngh57-xkk2x
      namespace: artifacts
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: nexus
    name: nexus-kr2gb
    namespace: artifacts
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: nexus
      uid: 7ae9d5f1-01f5-4a61-b25b-93e260d1d595
    resourceVersion: '3196342'
    uid: 90a81bf9-3b0e-4adb-8a9c-d6c87df62a30
  ports:
  - name: http
    port: 8081
    protocol: TCP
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
    - 10.244.1.17
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: graph-api-gg92vrpfn6-dgz4p
      namespace: mesh
  - addresses:
    - 10.244.2.18
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: graph-api-gg92vrpfn6-6vpcf
      namespace: mesh
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: graph-api
    name: graph-api-q4ndr
    namespace: mesh
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: graph-api
      uid: f6fd2f87-4f15-4fb3-b95f-725083573d72
    resourceVersion: '10645591'
    uid: a2a7a13a-3877-4fcc-a177-1029d1d720a4
  ports:
  - name: http
    port: 8080
    protocol: TCP
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T11:12:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: nexus-hrgxzkzrmj-lg2b9
    namespace: artifacts
    uid: 4b3c3198-edb8-4e63-8054-bda364278973
  kind: Event
  lastTimestamp: '2026-12-31T11:12:00Z'
  message: Multi-Attach error for volume "pvc-2c93f013-92fd-432f-aa23-2568e51a4169" Volume is already used by pod(s) nexus-g4hqzngh57-xkk2x
  metadata:
    creationTimestamp: '2026-12-31T11:12:00Z'
    name: nexus-hrgxzkzrmj-lg2b9.a9c7c353e05b53c5
    namespace: artifacts
    resourceVersion: '2879912'
    uid: 6f06e3f2-2801-48fd-94d0-86a4f9ca2d6b
  reason: FailedAttachVolume
  reportingComponent: attachdetach-controller
  source:
    component: attachdetach-controller
  type: Warning
- apiVersion: v1
  count: 1190
  firstTimestamp: '2026-12-31T07:00:00Z'
  involvedObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    name: graph-api
    namespace: mesh
    uid: 23389ecf-9633-4269-9e7a-5a02dfd25998
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'failed to get cpu utilization: missing request for cpu in container linkerd-proxy of Pod graph-api-gg92vrpfn6-dgz4p'
  metadata:
    creationTimestamp: '2026-12-31T07:00:00Z'
    name: graph-api.ba66a00e59d9052f
    namespace: mesh
    resourceVersion: '13614929'
    uid: 65e0528e-2a09-45a5-9cba-119aae780d86
  reason: FailedGetResourceMetric
  reportingComponent: horizontal-pod-autoscaler
  source:
    component: horizontal-pod-autoscaler
  type: Warning
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    creationTimestamp: '2026-12-31T07:00:00Z'
    generation: 1
    name: graph-api
    namespace: mesh
    resourceVersion: '3936638'
    uid: 23389ecf-9633-4269-9e7a-5a02dfd25998
  spec:
    maxReplicas: 8
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 70
          type: Utilization
      type: Resource
    minReplicas: 2
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: graph-api
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T07:00:00Z'
      message: the HPA controller was able to get the target's current scale
      reason: SucceededGetScale
      status: 'True'
      type: AbleToScale
    - lastTransitionTime: '2026-12-31T07:00:00Z'
      message: 'the HPA was unable to compute the replica count: failed to get cpu utilization: missing request for cpu in container linkerd-proxy of Pod graph-api-gg92vrpfn6-dgz4p'
      reason: FailedGetResourceMetric
      status: 'False'
      type: ScalingActive
    currentReplicas: 2
    desiredReplicas: 0
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: artifacts
    name: artifacts
    resourceVersion: '12782059'
    uid: b668198d-03ac-4eb5-b7ee-db5926f0a9ae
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
      kubernetes.io/metadata.name: mesh
    name: mesh
    resourceVersion: '12765270'
    uid: ee5817cb-e54f-48ea-8d7b-7a3db88d715d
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
  kind: PersistentVolume
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: pvc-2c93f013-92fd-432f-aa23-2568e51a4169
    resourceVersion: '5558466'
    uid: 385d0f45-7908-4eee-8d30-443772e831dd
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 50Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: nexus-data
      namespace: artifacts
      uid: 2c93f013-92fd-432f-aa23-2568e51a4169
    csi:
      driver: block.csi.example.com
      volumeHandle: vol-17f40d166a69
    persistentVolumeReclaimPolicy: Delete
    storageClassName: block
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: nexus-data
    namespace: artifacts
    resourceVersion: '11753133'
    uid: 2c93f013-92fd-432f-aa23-2568e51a4169
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 50Gi
    storageClassName: block
    volumeName: pvc-2c93f013-92fd-432f-aa23-2568e51a4169
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 50Gi
    phase: Bound
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: nexus
      pod-template-hash: g4hqzngh57
    name: nexus-g4hqzngh57-xkk2x
    namespace: artifacts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: nexus-g4hqzngh57
      uid: f022f4ce-c54f-43d6-8ef3-9e06598e5d25
    resourceVersion: '12918898'
    uid: 47d4b0c4-2d23-4e67-9283-eec3a1b362f1
  spec:
    containers:
    - image: registry.example.com/apps/nexus:3.28.1
      name: nexus
      ports:
      - containerPort: 8081
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /nexus-data
        name: data
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: nexus-data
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
    - image: registry.example.com/apps/nexus:3.28.1
      name: nexus
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.15
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T11:12:00Z'
    labels:
      app: nexus
      pod-template-hash: hrgxzkzrmj
    name: nexus-hrgxzkzrmj-lg2b9
    namespace: artifacts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: nexus-hrgxzkzrmj
      uid: 2941d2be-9c31-43af-a1dc-119a9353df93
    resourceVersion: '15881457'
    uid: 4b3c3198-edb8-4e63-8054-bda364278973
  spec:
    containers:
    - image: registry.example.com/apps/nexus:3.29.2
      name: nexus
      ports:
      - containerPort: 8081
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      volumeMounts:
      - mountPath: /nexus-data
        name: data
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: nexus-data
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:12:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T11:12:00Z'
      message: 'containers with unready status: [nexus]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T11:12:00Z'
      message: 'containers with unready status: [nexus]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T11:12:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/nexus:3.29.2
      name: nexus
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.12
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T11:12:00Z'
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
      app: graph-api
      pod-template-hash: gg92vrpfn6
    name: graph-api-gg92vrpfn6-6vpcf
    namespace: mesh
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: graph-api-gg92vrpfn6
      uid: f01904a9-2933-4769-aee3-7fbbd01c1caf
    resourceVersion: '5842392'
    uid: 3a9d6143-afa4-4123-ab82-4abac5421854
  spec:
    containers:
    - image: registry.example.com/apps/graph-api:2.4.1
      name: graph-api
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    - image: registry.example.com/apps/linkerd-proxy:2.4.1
      name: linkerd-proxy
      resources: {}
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
    - image: registry.example.com/apps/graph-api:2.4.1
      name: graph-api
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    - image: registry.example.com/apps/linkerd-proxy:2.4.1
      name: linkerd-proxy
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.18
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: graph-api
      pod-template-hash: gg92vrpfn6
    name: graph-api-gg92vrpfn6-dgz4p
    namespace: mesh
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: graph-api-gg92vrpfn6
      uid: f01904a9-2933-4769-aee3-7fbbd01c1caf
    resourceVersion: '4510893'
    uid: 0cdb153e-fe49-409e-a694-ac254679b53c
  spec:
    containers:
    - image: registry.example.com/apps/graph-api:2.4.1
      name: graph-api
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    - image: registry.example.com/apps/linkerd-proxy:2.4.1
      name: linkerd-proxy
      resources: {}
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
    - image: registry.example.com/apps/graph-api:2.4.1
      name: graph-api
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    - image: registry.example.com/apps/linkerd-proxy:2.4.1
      name: linkerd-proxy
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.17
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
      app: nexus
      pod-template-hash: g4hqzngh57
    name: nexus-g4hqzngh57
    namespace: artifacts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: nexus
      uid: 06f08eea-c76f-438f-947e-c8b964bd10f9
    resourceVersion: '4022631'
    uid: f022f4ce-c54f-43d6-8ef3-9e06598e5d25
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: nexus
        pod-template-hash: g4hqzngh57
    template:
      metadata:
        labels:
          app: nexus
          pod-template-hash: g4hqzngh57
      spec:
        containers:
        - image: registry.example.com/apps/nexus:3.28.1
          name: nexus
          ports:
          - containerPort: 8081
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /nexus-data
            name: data
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: nexus-data
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-31T11:12:00Z'
    generation: 1
    labels:
      app: nexus
      pod-template-hash: hrgxzkzrmj
    name: nexus-hrgxzkzrmj
    namespace: artifacts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: nexus
      uid: 06f08eea-c76f-438f-947e-c8b964bd10f9
    resourceVersion: '5008484'
    uid: 2941d2be-9c31-43af-a1dc-119a9353df93
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: nexus
        pod-template-hash: hrgxzkzrmj
    template:
      metadata:
        labels:
          app: nexus
          pod-template-hash: hrgxzkzrmj
      spec:
        containers:
        - image: registry.example.com/apps/nexus:3.29.2
          name: nexus
          ports:
          - containerPort: 8081
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          volumeMounts:
          - mountPath: /nexus-data
            name: data
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: nexus-data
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: graph-api
      pod-template-hash: gg92vrpfn6
    name: graph-api-gg92vrpfn6
    namespace: mesh
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: graph-api
      uid: 8d52320f-5ce0-4b3a-8b3e-3554587cf11c
    resourceVersion: '9164459'
    uid: f01904a9-2933-4769-aee3-7fbbd01c1caf
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: graph-api
        pod-template-hash: gg92vrpfn6
    template:
      metadata:
        labels:
          app: graph-api
          pod-template-hash: gg92vrpfn6
      spec:
        containers:
        - image: registry.example.com/apps/graph-api:2.4.1
          name: graph-api
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    availableReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: nexus
    namespace: artifacts
    resourceVersion: '7354639'
    uid: 7ae9d5f1-01f5-4a61-b25b-93e260d1d595
  spec:
    clusterIP: 10.96.4.16
    ports:
    - name: http
      port: 8081
      protocol: TCP
      targetPort: 8081
    selector:
      app: nexus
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
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: graph-api
    namespace: mesh
    resourceVersion: '599915'
    uid: f6fd2f87-4f15-4fb3-b95f-725083573d72
  spec:
    clusterIP: 10.96.4.19
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: graph-api
    type: ClusterIP
  status:
    loadBalancer: {}
- allowVolumeExpansion: true
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    annotations:
      storageclass.kubernetes.io/is-default-class: 'true'
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: block
    resourceVersion: '15018081'
    uid: be45706f-d195-46d4-8dbb-2704a4c694e8
  provisioner: block.csi.example.com
  reclaimPolicy: Delete
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: csi-17f40d166a69fcf601e23797cea040b4662d30f0e23f3e81a6bb3c106e7ae230
    resourceVersion: '10962768'
    uid: 97a3a53f-250f-42a0-b546-d61233c87e93
  spec:
    attacher: block.csi.example.com
    nodeName: worker-0
    source:
      persistentVolumeName: pvc-2c93f013-92fd-432f-aa23-2568e51a4169
  status:
    attached: true
kind: List
metadata:
  resourceVersion: ''
