apiVersion: v1
items:
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: compact
    namespace: search
    resourceVersion: '13265935'
    uid: 5b911f8b-9cdd-49d8-aa28-8191c807e810
  spec:
    concurrencyPolicy: Forbid
    failedJobsHistoryLimit: 1
    jobTemplate:
      spec:
        template:
          spec:
            containers:
            - image: registry.example.com/apps/compact:2.4.1
              name: compact
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
            restartPolicy: Never
    schedule: 0 3 * * *
    successfulJobsHistoryLimit: 3
    suspend: false
  status:
    lastScheduleTime: '2026-12-31T03:00:00Z'
    lastSuccessfulTime: '2026-12-31T03:04:00Z'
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
      app: indexer
    name: indexer
    namespace: search
    resourceVersion: '9632146'
    uid: 06ddb569-6a1f-4dfe-9367-b1a3baeb4ec7
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        app: indexer
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: indexer
      spec:
        containers:
        - image: registry.example.com/apps/indexer:2.4.1
          name: indexer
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
      message: ReplicaSet "indexer-gwbmcjcgsp" has successfully progressed.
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
    - 10.244.1.14
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: indexer-gwbmcjcgsp-rj4rx
      namespace: search
  - addresses:
    - 10.244.2.15
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: indexer-gwbmcjcgsp-lnjtf
      namespace: search
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: indexer
    name: indexer-mf84c
    namespace: search
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: indexer
      uid: e2c9b0b0-2890-4f7b-b196-25a15ef7bb5c
    resourceVersion: '8219769'
    uid: 418e2e27-7715-4d6c-92ef-554a1bf94a44
  ports:
  - name: http
    port: 8080
    protocol: TCP
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-12T03:00:00Z'
    generation: 1
    labels:
      job-name: compact-29950740
    name: compact-29950740
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: compact
      uid: 5b911f8b-9cdd-49d8-aa28-8191c807e810
    resourceVersion: '4651280'
    uid: 52821842-43c7-4c35-959e-95de179f28c5
  spec:
    backoffLimit: 6
    completions: 1
    parallelism: 1
    suspend: false
    template:
      metadata:
        labels:
          job-name: compact-29950740
      spec:
        containers:
        - image: registry.example.com/apps/compact:2.4.1
          name: compact
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        restartPolicy: Never
  status:
    conditions:
    - lastTransitionTime: '2026-12-12T03:20:00Z'
      message: Job has reached the specified backoff limit
      reason: BackoffLimitExceeded
      status: 'True'
      type: Failed
    failed: 7
    ready: 0
    startTime: '2026-12-12T03:00:00Z'
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-29T03:00:00Z'
    generation: 1
    labels:
      job-name: compact-29975220
    name: compact-29975220
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: compact
      uid: 5b911f8b-9cdd-49d8-aa28-8191c807e810
    resourceVersion: '16581435'
    uid: bde24d96-cbcd-4b21-9ed3-ab0e151291da
  spec:
    backoffLimit: 6
    completions: 1
    parallelism: 1
    suspend: false
    template:
      metadata:
        labels:
          job-name: compact-29975220
      spec:
        containers:
        - image: registry.example.com/apps/compact:2.4.1
          name: compact
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        restartPolicy: Never
  status:
    completionTime: '2026-12-29T03:04:00Z'
    conditions:
    - lastTransitionTime: '2026-12-29T03:04:00Z'
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: 'True'
      type: Complete
    ready: 0
    startTime: '2026-12-29T03:00:00Z'
    succeeded: 1
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-30T03:00:00Z'
    generation: 1
    labels:
      job-name: compact-29976660
    name: compact-29976660
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: compact
      uid: 5b911f8b-9cdd-49d8-aa28-8191c807e810
    resourceVersion: '345973'
    uid: 749de5cf-4f3c-4257-9e13-1cb14612e7a2
  spec:
    backoffLimit: 6
    completions: 1
    parallelism: 1
    suspend: false
    template:
      metadata:
        labels:
          job-name: compact-29976660
      spec:
        containers:
        - image: registry.example.com/apps/compact:2.4.1
          name: compact
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        restartPolicy: Never
  status:
    completionTime: '2026-12-30T03:04:00Z'
    conditions:
    - lastTransitionTime: '2026-12-30T03:04:00Z'
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: 'True'
      type: Complete
    ready: 0
    startTime: '2026-12-30T03:00:00Z'
    succeeded: 1
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:00:00Z'
    generation: 1
    labels:
      job-name: compact-29978100
    name: compact-29978100
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: compact
      uid: 5b911f8b-9cdd-49d8-aa28-8191c807e810
    resourceVersion: '13095219'
    uid: 1632f80d-94fb-4d8e-ace7-0ac3cdf77cb6
  spec:
    backoffLimit: 6
    completions: 1
    parallelism: 1
    suspend: false
    template:
      metadata:
        labels:
          job-name: compact-29978100
      spec:
        containers:
        - image: registry.example.com/apps/compact:2.4.1
          name: compact
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        restartPolicy: Never
  status:
    completionTime: '2026-12-31T03:04:00Z'
    conditions:
    - lastTransitionTime: '2026-12-31T03:04:00Z'
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: 'True'
      type: Complete
    ready: 0
    startTime: '2026-12-31T03:00:00Z'
    succeeded: 1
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
      kubernetes.io/metadata.name: search
    name: search
    resourceVersion: '4785484'
    uid: b270b6b5-7172-42ba-8c62-412d3130dc78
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
    creationTimestamp: '2026-12-29T03:00:00Z'
    labels:
      job-name: compact-29975220
    name: compact-29975220-r5hqt
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: compact-29975220
      uid: bde24d96-cbcd-4b21-9ed3-ab0e151291da
    resourceVersion: '9911223'
    uid: 40b3bc47-e57f-4331-a7e4-60498e93ab42
  spec:
    containers:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Never
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-29T03:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-29T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-29T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-29T03:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      ready: false
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-29T03:04:00Z'
          reason: Completed
          startedAt: '2026-12-29T03:00:00Z'
    hostIP: 192.0.2.11
    phase: Succeeded
    podIP: 10.244.1.19
    qosClass: Burstable
    startTime: '2026-12-29T03:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T03:00:00Z'
    labels:
      job-name: compact-29976660
    name: compact-29976660-qppnw
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: compact-29976660
      uid: 749de5cf-4f3c-4257-9e13-1cb14612e7a2
    resourceVersion: '8137648'
    uid: 046fb108-f534-47f6-9598-893fe5c572b2
  spec:
    containers:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Never
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T03:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-30T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T03:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      ready: false
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-30T03:04:00Z'
          reason: Completed
          startedAt: '2026-12-30T03:00:00Z'
    hostIP: 192.0.2.11
    phase: Succeeded
    podIP: 10.244.1.18
    qosClass: Burstable
    startTime: '2026-12-30T03:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:00:00Z'
    labels:
      job-name: compact-29978100
    name: compact-29978100-mjhsk
    namespace: search
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: compact-29978100
      uid: 1632f80d-94fb-4d8e-ace7-0ac3cdf77cb6
    resourceVersion: '10251726'
    uid: 7c733494-e81a-4fa2-a587-8c0636e23781
  spec:
    containers:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Never
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T03:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T03:04:00Z'
      reason: PodCompleted
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T03:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/compact:2.4.1
      name: compact
      ready: false
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-31T03:04:00Z'
          reason: Completed
          startedAt: '2026-12-31T03:00:00Z'
    hostIP: 192.0.2.11
    phase: Succeeded
    podIP: 10.244.1.17
    qosClass: Burstable
    startTime: '2026-12-31T03:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: indexer
      pod-template-hash: gwbmcjcgsp
    name: indexer-gwbmcjcgsp-lnjtf
    namespace: search
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: indexer-gwbmcjcgsp
      uid: 3ff2b0e2-ab2e-4270-9b8e-d6ca8a121c80
    resourceVersion: '11435241'
    uid: bee96558-e701-47b6-8183-49edce234bd8
  spec:
    containers:
    - image: registry.example.com/apps/indexer:2.4.1
      name: indexer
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
    - lastTransitionTime: '2026-12-12T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-12T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/indexer:2.4.1
      lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-12-12T11:59:48Z'
          reason: OOMKilled
          startedAt: '2026-12-12T11:04:48Z'
      name: indexer
      ready: true
      restartCount: 11
      started: true
      state:
        running:
          startedAt: '2026-12-12T12:00:00Z'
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
      app: indexer
      pod-template-hash: gwbmcjcgsp
    name: indexer-gwbmcjcgsp-rj4rx
    namespace: search
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: indexer-gwbmcjcgsp
      uid: 3ff2b0e2-ab2e-4270-9b8e-d6ca8a121c80
    resourceVersion: '8608719'
    uid: ea6597f5-c8dc-4169-bfc8-0baa081bb606
  spec:
    containers:
    - image: registry.example.com/apps/indexer:2.4.1
      name: indexer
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
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-12T12:00:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-12T12:00:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/indexer:2.4.1
      lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-12-12T11:59:48Z'
          reason: OOMKilled
          startedAt: '2026-12-12T11:19:48Z'
      name: indexer
      ready: true
      restartCount: 23
      started: true
      state:
        running:
          startedAt: '2026-12-12T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.244.1.14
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
      app: indexer
      pod-template-hash: gwbmcjcgsp
    name: indexer-gwbmcjcgsp
    namespace: search
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: indexer
      uid: 06ddb569-6a1f-4dfe-9367-b1a3baeb4ec7
    resourceVersion: '6603626'
    uid: 3ff2b0e2-ab2e-4270-9b8e-d6ca8a121c80
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: indexer
        pod-template-hash: gwbmcjcgsp
    template:
      metadata:
        labels:
          app: indexer
          pod-template-hash: gwbmcjcgsp
      spec:
        containers:
        - image: registry.example.com/apps/indexer:2.4.1
          name: indexer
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
    name: indexer
    namespace: search
    resourceVersion: '4294302'
    uid: e2c9b0b0-2890-4f7b-b196-25a15ef7bb5c
  spec:
    clusterIP: 10.96.4.16
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: indexer
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
