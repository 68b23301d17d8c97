apiVersion: v1
items:
- apiVersion: v1
  data:
    net-conf.json: '{"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}'
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T09:00:00Z'
    name: kube-flannel-cfg
    namespace: kube-flannel
    resourceVersion: '13582888'
    uid: dbe648cb-27c7-43a4-a368-319789b74ab2
- apiVersion: v1
  data:
    ClusterConfiguration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.34.3\nnetworking:\n  dnsDomain: cluster.local\n  serviceSubnet: 10.96.0.0/12\n"
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    name: kubeadm-config
    namespace: kube-system
    resourceVersion: '3269669'
    uid: 47d98597-e822-43bb-8090-7fb833e6a59c
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-12-31T09:00:00Z'
    generation: 1
    labels:
      app: kube-flannel-ds
    name: kube-flannel-ds
    namespace: kube-flannel
    resourceVersion: '12026337'
    uid: b8969134-d4f3-4b51-b13e-6eaa64f57c6e
  spec:
    selector:
      matchLabels:
        app: kube-flannel-ds
    template:
      metadata:
        labels:
          app: kube-flannel-ds
      spec:
        containers:
        - args:
          - --ip-masq
          - --kube-subnet-mgr
          image: registry.example.com/apps/kube-flannel:2.4.1
          name: kube-flannel
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
        hostNetwork: true
        tolerations:
        - operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 3
    desiredNumberScheduled: 3
    numberMisscheduled: 0
    numberReady: 0
    numberUnavailable: 3
    observedGeneration: 1
    updatedNumberScheduled: 3
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    generation: 1
    labels:
      app: kube-proxy
    name: kube-proxy
    namespace: kube-system
    resourceVersion: '5421816'
    uid: 8fa3392a-1c41-4bc7-9c47-8bd41c42cde1
  spec:
    selector:
      matchLabels:
        app: kube-proxy
    template:
      metadata:
        labels:
          app: kube-proxy
      spec:
        containers:
        - image: registry.example.com/apps/kube-proxy:2.4.1
          name: kube-proxy
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        hostNetwork: true
        tolerations:
        - operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 3
    desiredNumberScheduled: 3
    numberAvailable: 3
    numberMisscheduled: 0
    numberReady: 3
    observedGeneration: 1
    updatedNumberScheduled: 3
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:30:00Z'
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
        - image: registry.example.com/apps/cert-manager:2.4.1
          name: cert-manager
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:30:00Z'
      lastUpdateTime: '2026-12-31T09:30:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T09:40:00Z'
      lastUpdateTime: '2026-12-31T09:40:00Z'
      message: ReplicaSet "cert-manager-w5hkk746lt" has timed out progressing.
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
    creationTimestamp: '2026-12-31T09:01:00Z'
    generation: 1
    labels:
      app: coredns
    name: coredns
    namespace: kube-system
    resourceVersion: '11003940'
    uid: a544a3ee-88a1-4870-bfcf-bb5e33eddea8
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        app: coredns
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: coredns
      spec:
        containers:
        - image: registry.example.com/apps/coredns:2.4.1
          name: coredns
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      lastUpdateTime: '2026-12-31T09:01:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T09:11:00Z'
      lastUpdateTime: '2026-12-31T09:11:00Z'
      message: ReplicaSet "coredns-njdl2vnvwk" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T10:00:00Z'
    generation: 1
    labels:
      app: landing
    name: landing
    namespace: web
    resourceVersion: '14144039'
    uid: f816eb9b-a4b6-49e5-b189-a2a4d7d61d85
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: landing
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: landing
      spec:
        containers:
        - image: registry.example.com/apps/landing:2.4.1
          name: landing
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      lastUpdateTime: '2026-12-31T10:00:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:10:00Z'
      lastUpdateTime: '2026-12-31T10:10:00Z'
      message: ReplicaSet "landing-k2pkcz6jpv" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints: null
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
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
  ports: null
- apiVersion: v1
  count: 600
  firstTimestamp: '2026-12-31T09:30:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: cert-manager-w5hkk746lt-xk2fx
    namespace: cert-manager
    uid: fc738216-ac18-41c5-863c-2baf07231b7b
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: '(combined from similar events): Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "7e658cc514255432a8331ad5d9c8501f83adfe8ae1d793b7e318758128fb5f3a": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  metadata:
    creationTimestamp: '2026-12-31T09:30:00Z'
    name: cert-manager-w5hkk746lt-xk2fx.3a8e042a482a459b
    namespace: cert-manager
    resourceVersion: '2468654'
    uid: 6da026f3-871a-449d-98a0-64c632370be5
  reason: FailedCreatePodSandBox
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 780
  firstTimestamp: '2026-12-31T09:01:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{kube-flannel}
    kind: Pod
    name: kube-flannel-ds-lmxcz
    namespace: kube-flannel
    uid: 672232e6-a196-4856-8033-3c402176c4f6
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container kube-flannel in pod kube-flannel-ds-lmxcz_kube-flannel(672232e6-a196-4856-8033-3c402176c4f6)
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    name: kube-flannel-ds-lmxcz.2580736b204ad3d9
    namespace: kube-flannel
    resourceVersion: '10562614'
    uid: 75b050fa-f59d-426c-8f61-b641d2a62028
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 780
  firstTimestamp: '2026-12-31T09:01:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{kube-flannel}
    kind: Pod
    name: kube-flannel-ds-w8snt
    namespace: kube-flannel
    uid: 7ca81c5c-58ae-49a6-9032-fc8ddde532ed
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container kube-flannel in pod kube-flannel-ds-w8snt_kube-flannel(7ca81c5c-58ae-49a6-9032-fc8ddde532ed)
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    name: kube-flannel-ds-w8snt.d929a084b4fd0089
    namespace: kube-flannel
    resourceVersion: '13682456'
    uid: 0cf0d5d5-6a32-408b-b4cc-aadc0acacc75
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 780
  firstTimestamp: '2026-12-31T09:01:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{kube-flannel}
    kind: Pod
    name: kube-flannel-ds-xxbc7
    namespace: kube-flannel
    uid: eb0f5997-61a7-4072-9ef5-cff941b8a25f
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container kube-flannel in pod kube-flannel-ds-xxbc7_kube-flannel(eb0f5997-61a7-4072-9ef5-cff941b8a25f)
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    name: kube-flannel-ds-xxbc7.bbb577d60bbb2298
    namespace: kube-flannel
    resourceVersion: '3395822'
    uid: 2ef30d9b-9117-4e2d-9bd2-ccbd28edd1e7
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 600
  firstTimestamp: '2026-12-31T09:01:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: coredns-njdl2vnvwk-kfkmj
    namespace: kube-system
    uid: a3d2dc5f-3dc6-4a1a-ba98-20548fdca384
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: '(combined from similar events): Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "a8bbf59e8d07d849a2e7df2ac2d885da4c954b1a7fdbc14e583ebb61c4e803c1": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    name: coredns-njdl2vnvwk-kfkmj.265bca0fff4cff5a
    namespace: kube-system
    resourceVersion: '4588963'
    uid: 2099dd77-0b7b-48bf-ac32-d4d45e43e0c8
  reason: FailedCreatePodSandBox
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 600
  firstTimestamp: '2026-12-31T09:01:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: coredns-njdl2vnvwk-xqj7n
    namespace: kube-system
    uid: 7f79ac4d-b690-479e-9b60-3272d4efb858
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: '(combined from similar events): Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "ad9f5efa5744058d48047da67ce66dae5d2e5b8bf6563203fe05f55de554e135": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    name: coredns-njdl2vnvwk-xqj7n.ba7c74bb02385f3d
    namespace: kube-system
    resourceVersion: '7215497'
    uid: be5ff605-a216-422a-a264-49e8772bf22c
  reason: FailedCreatePodSandBox
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 600
  firstTimestamp: '2026-12-31T10:00:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: landing-k2pkcz6jpv-khldk
    namespace: web
    uid: 6037b887-63a7-4d75-a1d6-a02254b76de3
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: '(combined from similar events): Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "391a92f028397f4298ed873497f1e692a02eba4ace6120060eab097b8d004cc1": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  metadata:
    creationTimestamp: '2026-12-31T10:00:00Z'
    name: landing-k2pkcz6jpv-khldk.d88dba7731ac7962
    namespace: web
    resourceVersion: '15503047'
    uid: d3e26670-7ba7-4d65-bf67-1fa7176894c3
  reason: FailedCreatePodSandBox
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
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
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      kubernetes.io/metadata.name: kube-flannel
    name: kube-flannel
    resourceVersion: '11088522'
    uid: bd92fca6-8608-4697-b8cb-d925258c6de8
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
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
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      kubernetes.io/metadata.name: web
    name: web
    resourceVersion: '14278893'
    uid: fac1d358-abf3-4820-8f60-14a638be4358
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      kubernetes.io/hostname: cp-0
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
    name: cp-0
    resourceVersion: '5758158'
    uid: c54d7d6b-4d47-44f0-9339-9d9a2faef67f
  spec:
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
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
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
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      kubernetes.io/hostname: worker-0
      kubernetes.io/os: linux
    name: worker-0
    resourceVersion: '15178824'
    uid: 7f665b74-5d00-4c25-9ab7-f93b14e3f1a9
  spec: {}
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
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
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
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    resourceVersion: '12258870'
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  spec: {}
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
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T11:59:00Z'
      lastTransitionTime: '2026-12-31T08:40:00Z'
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
    creationTimestamp: '2026-12-31T09:30:00Z'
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
    - image: registry.example.com/apps/cert-manager:2.4.1
      name: cert-manager
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:30:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:30:00Z'
      message: 'containers with unready status: [cert-manager]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:30:00Z'
      message: 'containers with unready status: [cert-manager]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:30:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/cert-manager:2.4.1
      name: cert-manager
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.11
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T09:30:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:00:00Z'
    labels:
      app: kube-flannel-ds
    name: kube-flannel-ds-lmxcz
    namespace: kube-flannel
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-flannel-ds
      uid: b8969134-d4f3-4b51-b13e-6eaa64f57c6e
    resourceVersion: '4282792'
    uid: 672232e6-a196-4856-8033-3c402176c4f6
  spec:
    containers:
    - args:
      - --ip-masq
      - --kube-subnet-mgr
      image: registry.example.com/apps/kube-flannel:2.4.1
      name: kube-flannel
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
    hostNetwork: true
    nodeName: cp-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-flannel:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'E1231 11:58:00.102113       1 main.go:359] Error registering network: failed to acquire lease: node "cp-0" pod cidr not assigned

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: kube-flannel
      ready: false
      restartCount: 39
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=kube-flannel pod=kube-flannel-ds-lmxcz_kube-flannel(672232e6-a196-4856-8033-3c402176c4f6)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.10
    phase: Running
    podIP: 192.0.2.10
    qosClass: Burstable
    startTime: '2026-12-31T09:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:00:00Z'
    labels:
      app: kube-flannel-ds
    name: kube-flannel-ds-w8snt
    namespace: kube-flannel
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-flannel-ds
      uid: b8969134-d4f3-4b51-b13e-6eaa64f57c6e
    resourceVersion: '3638900'
    uid: 7ca81c5c-58ae-49a6-9032-fc8ddde532ed
  spec:
    containers:
    - args:
      - --ip-masq
      - --kube-subnet-mgr
      image: registry.example.com/apps/kube-flannel:2.4.1
      name: kube-flannel
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
    hostNetwork: true
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-flannel:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'E1231 11:58:00.102113       1 main.go:359] Error registering network: failed to acquire lease: node "worker-1" pod cidr not assigned

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: kube-flannel
      ready: false
      restartCount: 39
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=kube-flannel pod=kube-flannel-ds-w8snt_kube-flannel(7ca81c5c-58ae-49a6-9032-fc8ddde532ed)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.12
    phase: Running
    podIP: 192.0.2.12
    qosClass: Burstable
    startTime: '2026-12-31T09:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:00:00Z'
    labels:
      app: kube-flannel-ds
    name: kube-flannel-ds-xxbc7
    namespace: kube-flannel
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-flannel-ds
      uid: b8969134-d4f3-4b51-b13e-6eaa64f57c6e
    resourceVersion: '8832280'
    uid: eb0f5997-61a7-4072-9ef5-cff941b8a25f
  spec:
    containers:
    - args:
      - --ip-masq
      - --kube-subnet-mgr
      image: registry.example.com/apps/kube-flannel:2.4.1
      name: kube-flannel
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePolicy: FallbackToLogsOnError
    hostNetwork: true
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      message: 'containers with unready status: [kube-flannel]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-flannel:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'E1231 11:58:00.102113       1 main.go:359] Error registering network: failed to acquire lease: node "worker-0" pod cidr not assigned

            '
          reason: Error
          startedAt: '2026-12-31T11:57:57Z'
      name: kube-flannel
      ready: false
      restartCount: 39
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=kube-flannel pod=kube-flannel-ds-xxbc7_kube-flannel(eb0f5997-61a7-4072-9ef5-cff941b8a25f)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.11
    phase: Running
    podIP: 192.0.2.11
    qosClass: Burstable
    startTime: '2026-12-31T09:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    labels:
      app: coredns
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
    - image: registry.example.com/apps/coredns:2.4.1
      name: coredns
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      message: 'containers with unready status: [coredns]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      message: 'containers with unready status: [coredns]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/coredns:2.4.1
      name: coredns
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.12
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T09:01:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:01:00Z'
    labels:
      app: coredns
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
    - image: registry.example.com/apps/coredns:2.4.1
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
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      message: 'containers with unready status: [coredns]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      message: 'containers with unready status: [coredns]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:01:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/coredns:2.4.1
      name: coredns
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.11
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T09:01:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      component: kube-controller-manager
    name: kube-controller-manager-cp-0
    namespace: kube-system
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Node
      name: cp-0
      uid: c54d7d6b-4d47-44f0-9339-9d9a2faef67f
    resourceVersion: '1611381'
    uid: 478844f5-d39f-4daa-bbeb-f218356d9bc1
  spec:
    containers:
    - command:
      - kube-controller-manager
      - --kubeconfig=/etc/kubernetes/controller-manager.conf
      - --leader-elect=true
      image: registry.example.com/apps/kube-controller-manager:2.4.1
      name: kube-controller-manager
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: cp-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-controller-manager:2.4.1
      name: kube-controller-manager
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T08:40:00Z'
    hostIP: 192.0.2.10
    phase: Running
    podIP: 192.0.2.10
    qosClass: Burstable
    startTime: '2026-12-31T08:40:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      app: kube-proxy
    name: kube-proxy-k85lc
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-proxy
      uid: 8fa3392a-1c41-4bc7-9c47-8bd41c42cde1
    resourceVersion: '12526655'
    uid: 03e16814-3a7b-4302-9088-26e23822bf34
  spec:
    containers:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T08:40:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 192.0.2.11
    qosClass: Burstable
    startTime: '2026-12-31T08:40:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      app: kube-proxy
    name: kube-proxy-mf624
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-proxy
      uid: 8fa3392a-1c41-4bc7-9c47-8bd41c42cde1
    resourceVersion: '6501086'
    uid: 294a19cc-840a-46e7-948e-b90ab8262d95
  spec:
    containers:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T08:40:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 192.0.2.12
    qosClass: Burstable
    startTime: '2026-12-31T08:40:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
    labels:
      app: kube-proxy
    name: kube-proxy-rtjkp
    namespace: kube-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: kube-proxy
      uid: 8fa3392a-1c41-4bc7-9c47-8bd41c42cde1
    resourceVersion: '12426671'
    uid: b026ebf4-916e-4337-8d1f-455d254a8058
  spec:
    containers:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: cp-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T08:40:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/kube-proxy:2.4.1
      name: kube-proxy
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T08:40:00Z'
    hostIP: 192.0.2.10
    phase: Running
    podIP: 192.0.2.10
    qosClass: Burstable
    startTime: '2026-12-31T08:40:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T10:00:00Z'
    labels:
      app: landing
      pod-template-hash: k2pkcz6jpv
    name: landing-k2pkcz6jpv-khldk
    namespace: web
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: landing-k2pkcz6jpv
      uid: fc3d2853-ddb7-4b32-bc93-8879f8ec3e20
    resourceVersion: '3491473'
    uid: 6037b887-63a7-4d75-a1d6-a02254b76de3
  spec:
    containers:
    - image: registry.example.com/apps/landing:2.4.1
      name: landing
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      message: 'containers with unready status: [landing]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      message: 'containers with unready status: [landing]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/landing:2.4.1
      name: landing
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    hostIP: 192.0.2.12
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T10:00:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:30:00Z'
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
        - image: registry.example.com/apps/cert-manager:2.4.1
          name: cert-manager
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:01:00Z'
    generation: 1
    labels:
      app: coredns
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
        app: coredns
        pod-template-hash: njdl2vnvwk
    template:
      metadata:
        labels:
          app: coredns
          pod-template-hash: njdl2vnvwk
      spec:
        containers:
        - image: registry.example.com/apps/coredns:2.4.1
          name: coredns
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    observedGeneration: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T10:00:00Z'
    generation: 1
    labels:
      app: landing
      pod-template-hash: k2pkcz6jpv
    name: landing-k2pkcz6jpv
    namespace: web
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: landing
      uid: f816eb9b-a4b6-49e5-b189-a2a4d7d61d85
    resourceVersion: '14316092'
    uid: fc3d2853-ddb7-4b32-bc93-8879f8ec3e20
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: landing
        pod-template-hash: k2pkcz6jpv
    template:
      metadata:
        labels:
          app: landing
          pod-template-hash: k2pkcz6jpv
      spec:
        containers:
        - image: registry.example.com/apps/landing:2.4.1
          name: landing
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T08:40:00Z'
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
      app: coredns
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
