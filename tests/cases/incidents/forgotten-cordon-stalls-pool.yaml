apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: authentication
    resourceVersion: '6566061'
    uid: f42469fc-bf4e-4bfe-b23d-96272a962020
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-authentication
      resource: namespaces
    - group: ''
      name: openshift-ingress
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: console
    resourceVersion: '6902163'
    uid: bee89fc9-766f-45c9-a3f4-779d3be16ec8
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-console
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: dns
    resourceVersion: '11565681'
    uid: 590a6800-756a-4846-9557-f0d2549aa3a6
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-dns
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: etcd
    resourceVersion: '15460397'
    uid: 120f901b-7dd2-4e4e-bfdf-25b8d6ffce0b
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-etcd
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: ingress
    resourceVersion: '6082274'
    uid: 9e000316-a264-43bf-8a96-b77c5f384075
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-ingress
      resource: namespaces
    - group: ''
      name: openshift-ingress-operator
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: kube-apiserver
    resourceVersion: '13502629'
    uid: ec132c7d-3efe-4d5e-a006-8cd6d266a151
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-kube-apiserver
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: machine-config
    resourceVersion: '425685'
    uid: e5127b57-b0ac-43d1-aacc-5682c917185b
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-12-30T17:00:00Z'
      message: One or more machine config pools are updating, please see `oc get mcp` for further details
      reason: PoolUpdating
      status: 'False'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-machine-config-operator
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: monitoring
    resourceVersion: '14536242'
    uid: ca13e818-26fb-4804-9f4c-cd6f70e7da0b
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    relatedObjects:
    - group: ''
      name: openshift-monitoring
      resource: namespaces
    versions:
    - name: operator
      version: 4.20.8
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: version
    resourceVersion: '1347718'
    uid: 3e825103-53c3-460f-984b-77b700b652f7
  spec:
    channel: stable-4.20
    clusterID: 2e7d2c03-a950-4ae2-a5ec-f5b5356885a5
    desiredUpdate:
      force: false
      image: quay.example.com/ocp/release@sha256:c93090eb0d2a4736885abeb79c91680cfd01fda46464f83456b085d4dc8239f0
      version: 4.20.8
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: RetrievedUpdates
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: PayloadLoaded
      status: 'True'
      type: ReleaseAccepted
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: Done applying 4.20.8
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: Failing
    - lastTransitionTime: '2026-12-30T17:30:00Z'
      message: Cluster version is 4.20.8
      status: 'False'
      type: Progressing
    desired:
      image: quay.example.com/ocp/release@sha256:c93090eb0d2a4736885abeb79c91680cfd01fda46464f83456b085d4dc8239f0
      version: 4.20.8
    history:
    - completionTime: '2026-12-30T17:30:00Z'
      image: quay.example.com/ocp/release@sha256:c93090eb0d2a4736885abeb79c91680cfd01fda46464f83456b085d4dc8239f0
      startedTime: '2026-12-30T16:00:00Z'
      state: Completed
      verified: true
      version: 4.20.8
    - completionTime: '2026-11-21T12:40:00Z'
      image: quay.example.com/ocp/release@sha256:36a138e3d72c8194e1c233d62af638989da4c46612be07843a712a5604698c5a
      startedTime: '2026-11-21T12:00:00Z'
      state: Completed
      verified: true
      version: 4.20.2
    observedGeneration: 1
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: machine-config-daemon
    name: machine-config-daemon
    namespace: openshift-machine-config-operator
    resourceVersion: '7351102'
    uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
  spec:
    selector:
      matchLabels:
        app: machine-config-daemon
    template:
      metadata:
        labels:
          app: machine-config-daemon
      spec:
        containers:
        - image: registry.example.com/apps/machine-config-daemon:2.4.1
          name: machine-config-daemon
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
    currentNumberScheduled: 6
    desiredNumberScheduled: 6
    numberAvailable: 6
    numberMisscheduled: 0
    numberReady: 6
    observedGeneration: 1
    updatedNumberScheduled: 6
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
    name: router-default
    namespace: openshift-ingress
    resourceVersion: '10078876'
    uid: 20a4ad72-c069-4dd2-b491-e8186550cc5e
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      spec:
        containers:
        - image: quay.example.com/ocp/router:4.20.8
          name: router
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        hostNetwork: true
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
      message: ReplicaSet "router-default-4vx468lbrq" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: cluster
    resourceVersion: '2713265'
    uid: ae371870-e333-46bd-8f68-4997e12b6bed
  spec:
    platformSpec:
      type: None
  status:
    apiServerURL: https://api.prod.example.com:6443
    controlPlaneTopology: HighlyAvailable
    infrastructureTopology: HighlyAvailable
    platform: None
    platformStatus:
      type: None
- apiVersion: config.openshift.io/v1
  kind: Ingress
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: cluster
    resourceVersion: '4246428'
    uid: 286765f6-0d25-491b-b6f0-f16264b4a442
  spec:
    domain: apps.prod.example.com
- apiVersion: operator.openshift.io/v1
  kind: IngressController
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: default
    namespace: openshift-ingress-operator
    resourceVersion: '13061342'
    uid: 2b6a7ba9-af03-474e-8b2a-6c4bed3647d0
  spec:
    replicas: 2
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: Valid
      status: 'True'
      type: Admitted
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: CanaryChecksSucceeding
      status: 'True'
      type: CanaryChecksSucceeding
    domain: apps.prod.example.com
    endpointPublishingStrategy:
      type: HostNetwork
    observedGeneration: 1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: master
    resourceVersion: '4675545'
    uid: 73c3ea8f-cd1f-448e-8c74-1024f043a203
  spec:
    configuration:
      name: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: master
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/master: ''
    paused: false
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: All nodes are updated with rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      status: 'True'
      type: Updated
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: Updating
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: NodeDegraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: RenderDegraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: Degraded
    configuration:
      name: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
    degradedMachineCount: 0
    machineCount: 3
    observedGeneration: 1
    readyMachineCount: 3
    unavailableMachineCount: 0
    updatedMachineCount: 3
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: worker
    resourceVersion: '2168266'
    uid: 5a43df85-1891-4926-bfb2-406909461c36
  spec:
    configuration:
      name: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: worker
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/worker: ''
    paused: false
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: NodeDegraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: RenderDegraded
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-12-25T12:00:00Z'
      status: 'False'
      type: Updated
    - lastTransitionTime: '2026-12-30T17:00:00Z'
      message: All nodes are updating to rendered-worker-521ab58712c52b88ba4ca3ca8442ab47
      status: 'True'
      type: Updating
    configuration:
      name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
    degradedMachineCount: 0
    machineCount: 3
    observedGeneration: 1
    readyMachineCount: 0
    unavailableMachineCount: 1
    updatedMachineCount: 0
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: openshift-ingress
    name: openshift-ingress
    resourceVersion: '9894431'
    uid: 724b5bcd-9d01-4e89-b2df-f544190358a5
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
      kubernetes.io/metadata.name: openshift-ingress-operator
    name: openshift-ingress-operator
    resourceVersion: '476598'
    uid: 8b6175c6-d7ec-4f87-9472-748bc9cb26af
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
      kubernetes.io/metadata.name: openshift-machine-config-operator
    name: openshift-machine-config-operator
    resourceVersion: '11165821'
    uid: fe563d3e-a813-4f69-9c79-40cf67c96c3f
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/desiredConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: master-0
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-0
    resourceVersion: '6333040'
    uid: 5d602b62-2226-444b-a9cd-bd2fa1690927
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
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
      kubeletVersion: v1.33.6
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/desiredConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: master-1
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-1
    resourceVersion: '15117486'
    uid: 56190b49-d458-4085-b632-dde6b4297127
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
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
      kubeletVersion: v1.33.6
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/desiredConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: master-2
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-2
    resourceVersion: '14609642'
    uid: 1e77a5be-e89c-4214-b7a3-afc463ab9c3c
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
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
      kubeletVersion: v1.33.6
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: worker-0
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-0
    resourceVersion: '15178824'
    uid: 7f665b74-5d00-4c25-9ab7-f93b14e3f1a9
  spec: {}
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
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-1
    resourceVersion: '12258870'
    uid: e4fb3b43-0aaf-4de4-b1ff-cde7388094f5
  spec: {}
  status:
    addresses:
    - address: 192.0.2.14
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
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/hostname: worker-2
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-2
    resourceVersion: '9369147'
    uid: b804003b-745b-4166-b145-95b951da9387
  spec:
    taints:
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      timeAdded: '2026-12-25T12:00:00Z'
    unschedulable: true
  status:
    addresses:
    - address: 192.0.2.15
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
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      pod-template-hash: 4vx468lbrq
    name: router-default-4vx468lbrq-92qcp
    namespace: openshift-ingress
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: router-default-4vx468lbrq
      uid: 1825276b-a043-47eb-98ca-9506eb9a247c
    resourceVersion: '13076741'
    uid: b5abc84e-adf0-41dd-a530-0a6781ca9824
  spec:
    containers:
    - image: quay.example.com/ocp/router:4.20.8
      name: router
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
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
    - image: quay.example.com/ocp/router:4.20.8
      name: router
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.13
    phase: Running
    podIP: 192.0.2.13
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      pod-template-hash: 4vx468lbrq
    name: router-default-4vx468lbrq-b7fql
    namespace: openshift-ingress
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: router-default-4vx468lbrq
      uid: 1825276b-a043-47eb-98ca-9506eb9a247c
    resourceVersion: '12172328'
    uid: d356faaf-6731-473d-abf6-93e8050e34be
  spec:
    containers:
    - image: quay.example.com/ocp/router:4.20.8
      name: router
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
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
    - image: quay.example.com/ocp/router:4.20.8
      name: router
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.14
    phase: Running
    podIP: 192.0.2.14
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-2crsb
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '2153924'
    uid: 4ecb8ac5-e820-4c2b-8cef-f0f836097e54
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: master-2
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 192.0.2.12
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-2krpp
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '2293701'
    uid: 2c92cfe0-a6b2-422e-83a0-fd2a25a2bd88
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: master-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.10
    phase: Running
    podIP: 192.0.2.10
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-lv8q2
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '12510056'
    uid: c49861fd-ca66-4a3d-bd7e-23613c47bc46
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: master-1
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 192.0.2.11
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-nhrm8
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '6882001'
    uid: 52d46d13-0864-4d30-9f12-67768ab2a9ba
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    hostNetwork: true
    nodeName: worker-2
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.15
    phase: Running
    podIP: 192.0.2.15
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-rbfgs
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '5453282'
    uid: 5a91eb62-07a7-48aa-880e-8ec74fff1bd0
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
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
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.14
    phase: Running
    podIP: 192.0.2.14
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-30T16:55:00Z'
    labels:
      app: machine-config-daemon
    name: machine-config-daemon-vq5j9
    namespace: openshift-machine-config-operator
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: machine-config-daemon
      uid: c47eb242-bdfb-4b9f-b2c4-e1db1edca9b1
    resourceVersion: '9082446'
    uid: fd3c93f8-a9bb-415e-b58a-9187baa3634b
  spec:
    containers:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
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
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-30T16:55:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/machine-config-daemon:2.4.1
      name: machine-config-daemon
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-30T16:55:00Z'
    hostIP: 192.0.2.13
    phase: Running
    podIP: 192.0.2.13
    qosClass: Burstable
    startTime: '2026-12-30T16:55:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      pod-template-hash: 4vx468lbrq
    name: router-default-4vx468lbrq
    namespace: openshift-ingress
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: router-default
      uid: 20a4ad72-c069-4dd2-b491-e8186550cc5e
    resourceVersion: '7384303'
    uid: 1825276b-a043-47eb-98ca-9506eb9a247c
  spec:
    replicas: 2
    selector:
      matchLabels:
        ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
        pod-template-hash: 4vx468lbrq
    template:
      metadata:
        labels:
          ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
          pod-template-hash: 4vx468lbrq
      spec:
        containers:
        - image: quay.example.com/ocp/router:4.20.8
          name: router
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        hostNetwork: true
  status:
    availableReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
kind: List
metadata:
  resourceVersion: ''
