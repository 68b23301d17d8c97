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
      app: envstore-server
    name: envstore-server
    namespace: science
    resourceVersion: '1445731'
    uid: 474fedab-a6b4-4563-aafa-16e7feee2ecd
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: envstore-server
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: envstore-server
      spec:
        containers:
        - env:
          - name: DB_HOST
            value: envstore-postgresql
          - name: DB_PORT
            value: '5432'
          image: registry.example.com/apps/envstore-server:2.4.1
          name: envstore-server
          ports:
          - containerPort: 5000
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      lastUpdateTime: '2026-12-31T05:14:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "envstore-server-dqcjbdcchj" has successfully progressed.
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
      app: envstore-worker
    name: envstore-worker
    namespace: science
    resourceVersion: '6717629'
    uid: 92f5a871-fa56-479b-a12b-8b7f02e65085
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: envstore-worker
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: envstore-worker
      spec:
        containers:
        - env:
          - name: DB_HOST
            value: envstore-postgresql
          - name: DB_PORT
            value: '5432'
          image: registry.example.com/apps/envstore-worker:2.4.1
          name: envstore-worker
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      lastUpdateTime: '2026-12-31T05:14:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      lastUpdateTime: '2026-11-21T12:00:00Z'
      message: ReplicaSet "envstore-worker-xzcg5lj7kd" has successfully progressed.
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
  endpoints:
  - addresses:
    - 10.244.2.14
    conditions:
      ready: false
      serving: false
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: envstore-postgresql-0
      namespace: science
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: envstore-postgresql
    name: envstore-postgresql-b47l6
    namespace: science
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: envstore-postgresql
      uid: 397a8ea5-1de8-4114-8dfa-bd647fb63771
    resourceVersion: '14748986'
    uid: 075f4b61-ecc5-48a3-935d-38c45ca5bf18
  ports:
  - name: postgres
    port: 5432
    protocol: TCP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.1.16
    conditions:
      ready: false
      serving: false
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: envstore-server-dqcjbdcchj-8qzrc
      namespace: science
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: envstore-server
    name: envstore-server-n9lrq
    namespace: science
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: envstore-server
      uid: c0f284f3-0287-4643-a05d-b54505160226
    resourceVersion: '2970520'
    uid: deda0cc0-0526-49d0-b243-44a8f328c8f1
  ports:
  - name: http
    port: 5000
    protocol: TCP
- apiVersion: v1
  count: 1680
  firstTimestamp: '2026-12-31T05:11:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{postgresql}
    kind: Pod
    name: envstore-postgresql-0
    namespace: science
    uid: 60e7a23c-361c-4ca5-bb05-4d389ba56b29
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container postgresql in pod envstore-postgresql-0_science(60e7a23c-361c-4ca5-bb05-4d389ba56b29)
  metadata:
    creationTimestamp: '2026-12-31T05:11:00Z'
    name: envstore-postgresql-0.fce10aace2b6ef89
    namespace: science
    resourceVersion: '16568553'
    uid: bc661bbb-4f2d-42eb-a55f-9b38911fbbe6
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 1640
  firstTimestamp: '2026-12-31T05:15:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{envstore-server}
    kind: Pod
    name: envstore-server-dqcjbdcchj-8qzrc
    namespace: science
    uid: 4db9c368-8996-424d-9203-100316e8ac8a
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container envstore-server in pod envstore-server-dqcjbdcchj-8qzrc_science(4db9c368-8996-424d-9203-100316e8ac8a)
  metadata:
    creationTimestamp: '2026-12-31T05:15:00Z'
    name: envstore-server-dqcjbdcchj-8qzrc.94c4ec969c064d1a
    namespace: science
    resourceVersion: '16642162'
    uid: 0661f9a1-fc57-47d1-8fe1-b1b23e474693
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 1640
  firstTimestamp: '2026-12-31T05:15:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{envstore-worker}
    kind: Pod
    name: envstore-worker-xzcg5lj7kd-ctnvs
    namespace: science
    uid: f99598b4-3af0-4f2c-83a7-ae6d36e1a15e
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container envstore-worker in pod envstore-worker-xzcg5lj7kd-ctnvs_science(f99598b4-3af0-4f2c-83a7-ae6d36e1a15e)
  metadata:
    creationTimestamp: '2026-12-31T05:15:00Z'
    name: envstore-worker-xzcg5lj7kd-ctnvs.b4124448ffae7f4f
    namespace: science
    resourceVersion: '14420050'
    uid: 741e7e87-4881-43cf-8b7c-8c247ed7603d
  reason: BackOff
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
      kubernetes.io/metadata.name: science
    name: science
    resourceVersion: '12876528'
    uid: be37f4fc-80b8-4b2c-bec3-446f7046139e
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
    name: pvc-fbaaecd3-59b0-47ff-a0ea-f2b5d9d6e1fb
    resourceVersion: '685102'
    uid: f6ae666b-5ae5-462a-bf26-cbcd67a91dd6
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 8Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: data-envstore-postgresql-0
      namespace: science
      uid: fbaaecd3-59b0-47ff-a0ea-f2b5d9d6e1fb
    csi:
      driver: block.csi.example.com
      volumeHandle: vol-629db8955bfd
    persistentVolumeReclaimPolicy: Delete
    storageClassName: block
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: data-envstore-postgresql-0
    namespace: science
    resourceVersion: '6028038'
    uid: fbaaecd3-59b0-47ff-a0ea-f2b5d9d6e1fb
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 8Gi
    storageClassName: block
    volumeName: pvc-fbaaecd3-59b0-47ff-a0ea-f2b5d9d6e1fb
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 8Gi
    phase: Bound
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
      app: envstore-postgresql
      controller-revision-hash: envstore-postgresql-ltnhwvpwhm
    name: envstore-postgresql-0
    namespace: science
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: envstore-postgresql
      uid: 40bc3d0e-b6f9-465c-93f8-0fdf6ad1d3e6
    resourceVersion: '6784354'
    uid: 60e7a23c-361c-4ca5-bb05-4d389ba56b29
  spec:
    containers:
    - image: registry.example.com/apps/postgresql:2.4.1
      name: postgresql
      ports:
      - containerPort: 5432
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/lib/postgresql/data
        name: data
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-envstore-postgresql-0
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T05:10:00Z'
      message: 'containers with unready status: [postgresql]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:10:00Z'
      message: 'containers with unready status: [postgresql]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/postgresql:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: '2026-12-31 11:57:59.680 UTC [1] FATAL:  could not write lock file "postmaster.pid": No space left on device

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: postgresql
      ready: false
      restartCount: 84
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=postgresql pod=envstore-postgresql-0_science(60e7a23c-361c-4ca5-bb05-4d389ba56b29)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.14
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: envstore-server
      pod-template-hash: dqcjbdcchj
    name: envstore-server-dqcjbdcchj-8qzrc
    namespace: science
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: envstore-server-dqcjbdcchj
      uid: 1a38333e-3bc5-4521-bcc7-55283da8daba
    resourceVersion: '13090784'
    uid: 4db9c368-8996-424d-9203-100316e8ac8a
  spec:
    containers:
    - env:
      - name: DB_HOST
        value: envstore-postgresql
      - name: DB_PORT
        value: '5432'
      image: registry.example.com/apps/envstore-server:2.4.1
      name: envstore-server
      ports:
      - containerPort: 5000
        name: http
        protocol: TCP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      message: 'containers with unready status: [envstore-server]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      message: 'containers with unready status: [envstore-server]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/envstore-server:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'psycopg2.OperationalError: connection to server at "envstore-postgresql" (10.96.4.15), port 5432 failed: Connection refused

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: envstore-server
      ready: false
      restartCount: 82
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=envstore-server pod=envstore-server-dqcjbdcchj-8qzrc_science(4db9c368-8996-424d-9203-100316e8ac8a)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.16
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: envstore-worker
      pod-template-hash: xzcg5lj7kd
    name: envstore-worker-xzcg5lj7kd-ctnvs
    namespace: science
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: envstore-worker-xzcg5lj7kd
      uid: d027a32a-4dec-41bc-9ecf-cfffef7c18f3
    resourceVersion: '16090835'
    uid: f99598b4-3af0-4f2c-83a7-ae6d36e1a15e
  spec:
    containers:
    - env:
      - name: DB_HOST
        value: envstore-postgresql
      - name: DB_PORT
        value: '5432'
      image: registry.example.com/apps/envstore-worker:2.4.1
      name: envstore-worker
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      message: 'containers with unready status: [envstore-worker]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:14:00Z'
      message: 'containers with unready status: [envstore-worker]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/envstore-worker:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'psycopg2.OperationalError: connection to server at "envstore-postgresql" (10.96.4.15), port 5432 failed: Connection refused

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: envstore-worker
      ready: false
      restartCount: 82
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=envstore-worker pod=envstore-worker-xzcg5lj7kd-ctnvs_science(f99598b4-3af0-4f2c-83a7-ae6d36e1a15e)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.244.2.17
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
      app: envstore-server
      pod-template-hash: dqcjbdcchj
    name: envstore-server-dqcjbdcchj
    namespace: science
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: envstore-server
      uid: 474fedab-a6b4-4563-aafa-16e7feee2ecd
    resourceVersion: '5233656'
    uid: 1a38333e-3bc5-4521-bcc7-55283da8daba
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: envstore-server
        pod-template-hash: dqcjbdcchj
    template:
      metadata:
        labels:
          app: envstore-server
          pod-template-hash: dqcjbdcchj
      spec:
        containers:
        - env:
          - name: DB_HOST
            value: envstore-postgresql
          - name: DB_PORT
            value: '5432'
          image: registry.example.com/apps/envstore-server:2.4.1
          name: envstore-server
          ports:
          - containerPort: 5000
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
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
      app: envstore-worker
      pod-template-hash: xzcg5lj7kd
    name: envstore-worker-xzcg5lj7kd
    namespace: science
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: envstore-worker
      uid: 92f5a871-fa56-479b-a12b-8b7f02e65085
    resourceVersion: '4854847'
    uid: d027a32a-4dec-41bc-9ecf-cfffef7c18f3
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: envstore-worker
        pod-template-hash: xzcg5lj7kd
    template:
      metadata:
        labels:
          app: envstore-worker
          pod-template-hash: xzcg5lj7kd
      spec:
        containers:
        - env:
          - name: DB_HOST
            value: envstore-postgresql
          - name: DB_PORT
            value: '5432'
          image: registry.example.com/apps/envstore-worker:2.4.1
          name: envstore-worker
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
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
    name: envstore-postgresql
    namespace: science
    resourceVersion: '5574731'
    uid: 397a8ea5-1de8-4114-8dfa-bd647fb63771
  spec:
    clusterIP: 10.96.4.15
    ports:
    - name: postgres
      port: 5432
      protocol: TCP
      targetPort: 5432
    selector:
      app: envstore-postgresql
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: envstore-server
    namespace: science
    resourceVersion: '548909'
    uid: c0f284f3-0287-4643-a05d-b54505160226
  spec:
    clusterIP: 10.96.4.18
    ports:
    - name: http
      port: 5000
      protocol: TCP
      targetPort: 5000
    selector:
      app: envstore-server
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: envstore-postgresql
    name: envstore-postgresql
    namespace: science
    resourceVersion: '1646850'
    uid: 40bc3d0e-b6f9-465c-93f8-0fdf6ad1d3e6
  spec:
    podManagementPolicy: OrderedReady
    replicas: 1
    selector:
      matchLabels:
        app: envstore-postgresql
    serviceName: envstore-postgresql
    template:
      metadata:
        labels:
          app: envstore-postgresql
      spec:
        containers:
        - image: registry.example.com/apps/postgresql:2.4.1
          name: postgresql
          ports:
          - containerPort: 5432
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
          - mountPath: /var/lib/postgresql/data
            name: data
    updateStrategy:
      type: RollingUpdate
    volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 8Gi
  status:
    availableReplicas: 0
    currentReplicas: 1
    currentRevision: envstore-postgresql-ltnhwvpwhm
    observedGeneration: 1
    replicas: 1
    updateRevision: envstore-postgresql-ltnhwvpwhm
    updatedReplicas: 1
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
    name: csi-629db8955bfd6c5e1be14356ca87535501b9c85b2d6c67033857c9a1e025d58e
    resourceVersion: '14414448'
    uid: 9a4120eb-0aa3-4afe-89c3-0562be1252ae
  spec:
    attacher: block.csi.example.com
    nodeName: worker-1
    source:
      persistentVolumeName: pvc-fbaaecd3-59b0-47ff-a0ea-f2b5d9d6e1fb
  status:
    attached: true
kind: List
metadata:
  resourceVersion: ''
