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
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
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
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: Cluster version is 4.20.8
      status: 'False'
      type: Progressing
    desired:
      image: quay.example.com/ocp/release@sha256:c93090eb0d2a4736885abeb79c91680cfd01fda46464f83456b085d4dc8239f0
      version: 4.20.8
    history:
    - completionTime: '2026-11-21T12:40:00Z'
      image: quay.example.com/ocp/release@sha256:c93090eb0d2a4736885abeb79c91680cfd01fda46464f83456b085d4dc8239f0
      startedTime: '2026-11-21T12:00:00Z'
      state: Completed
      verified: true
      version: 4.20.8
    observedGeneration: 1
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default
    namespace: openshift-dns
    resourceVersion: '7507214'
    uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
  spec:
    selector:
      matchLabels:
        dns.operator.openshift.io/daemonset-dns: default
    template:
      metadata:
        labels:
          dns.operator.openshift.io/daemonset-dns: default
      spec:
        containers:
        - image: registry.example.com/apps/dns:2.4.1
          name: dns
          ports:
          - containerPort: 5353
            name: dns
            protocol: UDP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        tolerations:
        - operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 5
    desiredNumberScheduled: 5
    numberAvailable: 5
    numberMisscheduled: 0
    numberReady: 5
    observedGeneration: 1
    updatedNumberScheduled: 5
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T10:36:00Z'
    generation: 1
    labels:
      app: link-metrics
    name: link-metrics
    namespace: netops
    resourceVersion: '13466472'
    uid: 2c49c857-b9c0-4ddb-b41c-7bd48ccff80c
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: link-metrics
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: link-metrics
      spec:
        containers:
        - env:
          - name: HTTPS_PROXY
            value: http://proxy.example.com:3128
          image: registry.example.com/apps/link-metrics:2.4.1
          name: link-metrics
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      lastUpdateTime: '2026-12-31T10:36:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:46:00Z'
      lastUpdateTime: '2026-12-31T10:46:00Z'
      message: ReplicaSet "link-metrics-pr4fknpr9z" has timed out progressing.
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
    creationTimestamp: '2026-12-31T10:36:00Z'
    generation: 1
    labels:
      app: link-webhook
    name: link-webhook
    namespace: netops
    resourceVersion: '1250996'
    uid: 95ba9466-4d9b-4e30-83e6-e87daf261d93
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: link-webhook
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: link-webhook
      spec:
        containers:
        - env:
          - name: HTTPS_PROXY
            value: http://proxy.example.com:3128
          image: registry.example.com/apps/link-webhook:2.4.1
          name: link-webhook
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePolicy: FallbackToLogsOnError
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      lastUpdateTime: '2026-12-31T10:36:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:46:00Z'
      lastUpdateTime: '2026-12-31T10:46:00Z'
      message: ReplicaSet "link-webhook-dz4znbbbhd" has timed out progressing.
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
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.128.0.13
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: master-0
    targetRef:
      kind: Pod
      name: dns-default-m9jlb
      namespace: openshift-dns
  - addresses:
    - 10.128.1.14
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: master-1
    targetRef:
      kind: Pod
      name: dns-default-m69cz
      namespace: openshift-dns
  - addresses:
    - 10.128.2.15
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: master-2
    targetRef:
      kind: Pod
      name: dns-default-lr4km
      namespace: openshift-dns
  - addresses:
    - 10.128.3.16
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: dns-default-l8ngc
      namespace: openshift-dns
  - addresses:
    - 10.128.4.17
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: dns-default-tskbm
      namespace: openshift-dns
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/service-name: dns-default
    name: dns-default-dpl7q
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: dns-default
      uid: ced74a9d-4564-4a6a-8f43-9325845940bf
    resourceVersion: '4177115'
    uid: 352483b5-b285-43ab-be6f-6900588cd1a0
  ports:
  - name: dns
    port: 5353
    protocol: UDP
- apiVersion: v1
  count: 340
  firstTimestamp: '2026-12-31T10:37:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{link-metrics}
    kind: Pod
    name: link-metrics-pr4fknpr9z-qgp9l
    namespace: netops
    uid: b26142a0-f7e9-4a07-8452-4e3738e84563
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container link-metrics in pod link-metrics-pr4fknpr9z-qgp9l_netops(b26142a0-f7e9-4a07-8452-4e3738e84563)
  metadata:
    creationTimestamp: '2026-12-31T10:37:00Z'
    name: link-metrics-pr4fknpr9z-qgp9l.a53fbb7622c77cf7
    namespace: netops
    resourceVersion: '15760239'
    uid: 268203c6-af04-4d6a-aba0-8854620c4d4b
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 340
  firstTimestamp: '2026-12-31T10:37:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{link-webhook}
    kind: Pod
    name: link-webhook-dz4znbbbhd-qpmr5
    namespace: netops
    uid: a48c18be-a55b-4179-a714-60b293d2322b
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container link-webhook in pod link-webhook-dz4znbbbhd-qpmr5_netops(a48c18be-a55b-4179-a714-60b293d2322b)
  metadata:
    creationTimestamp: '2026-12-31T10:37:00Z'
    name: link-webhook-dz4znbbbhd-qpmr5.8cef4c3f392b42c3
    namespace: netops
    resourceVersion: '7967645'
    uid: 8eeaa7c0-0ad3-4a61-b0c5-359a97ea1fb9
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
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
      name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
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
      message: All nodes are updated with rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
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
      name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
    degradedMachineCount: 0
    machineCount: 2
    observedGeneration: 1
    readyMachineCount: 2
    unavailableMachineCount: 0
    updatedMachineCount: 2
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: netops
    name: netops
    resourceVersion: '14142172'
    uid: dbe46e42-e994-4a79-ac7a-78254f993e98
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
      kubernetes.io/metadata.name: openshift-dns
    name: openshift-dns
    resourceVersion: '14757360'
    uid: 0c3a817c-22f0-4307-9b88-4930dac5076a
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
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T10:35:00Z'
    generation: 1
    name: allow-egress-dns
    namespace: netops
    resourceVersion: '828795'
    uid: 8b1076de-5e60-4777-8a4a-d77a0356580b
  spec:
    egress:
    - ports:
      - port: 53
        protocol: UDP
      - port: 53
        protocol: TCP
    podSelector: {}
    policyTypes:
    - Egress
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T10:35:00Z'
    generation: 1
    name: allow-egress-proxy
    namespace: netops
    resourceVersion: '8024754'
    uid: ab391c28-b12c-42eb-8507-4ce9359c27e0
  spec:
    egress:
    - ports:
      - port: 3128
        protocol: TCP
      - port: 6443
        protocol: TCP
    podSelector: {}
    policyTypes:
    - Egress
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T10:35:00Z'
    generation: 1
    name: default-deny-egress
    namespace: netops
    resourceVersion: '3227781'
    uid: 07fd3bc1-5a8f-4e5e-aa64-82042fda9e5e
  spec:
    podSelector: {}
    policyTypes:
    - Egress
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
      kubeletVersion: v1.33.6
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7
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
      kubeletVersion: v1.33.6
      operatingSystem: linux
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T10:36:00Z'
    labels:
      app: link-metrics
      pod-template-hash: pr4fknpr9z
    name: link-metrics-pr4fknpr9z-qgp9l
    namespace: netops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: link-metrics-pr4fknpr9z
      uid: 28f7715a-bd25-4e2d-a762-ad7e16c6e379
    resourceVersion: '2559421'
    uid: b26142a0-f7e9-4a07-8452-4e3738e84563
  spec:
    containers:
    - env:
      - name: HTTPS_PROXY
        value: http://proxy.example.com:3128
      image: registry.example.com/apps/link-metrics:2.4.1
      name: link-metrics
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
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      message: 'containers with unready status: [link-metrics]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      message: 'containers with unready status: [link-metrics]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/link-metrics:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'unable to start manager: proxyconnect tcp: dial tcp: lookup proxy.example.com on 172.30.0.10:53: read udp 10.128.4.20:41271->172.30.0.10:53: i/o timeout

            '
          reason: Error
          startedAt: '2026-12-31T11:57:00Z'
      name: link-metrics
      ready: false
      restartCount: 17
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=link-metrics pod=link-metrics-pr4fknpr9z-qgp9l_netops(b26142a0-f7e9-4a07-8452-4e3738e84563)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.14
    phase: Running
    podIP: 10.128.4.20
    qosClass: Burstable
    startTime: '2026-12-31T10:36:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T10:36:00Z'
    labels:
      app: link-webhook
      pod-template-hash: dz4znbbbhd
    name: link-webhook-dz4znbbbhd-qpmr5
    namespace: netops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: link-webhook-dz4znbbbhd
      uid: 843a8213-5c3b-4ff4-821b-c290ed4d70de
    resourceVersion: '9202609'
    uid: a48c18be-a55b-4179-a714-60b293d2322b
  spec:
    containers:
    - env:
      - name: HTTPS_PROXY
        value: http://proxy.example.com:3128
      image: registry.example.com/apps/link-webhook:2.4.1
      name: link-webhook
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
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      message: 'containers with unready status: [link-webhook]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      message: 'containers with unready status: [link-webhook]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T10:36:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/link-webhook:2.4.1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-31T11:58:00Z'
          message: 'unable to start manager: proxyconnect tcp: dial tcp: lookup proxy.example.com on 172.30.0.10:53: read udp 10.128.3.19:41270->172.30.0.10:53: i/o timeout

            '
          reason: Error
          startedAt: '2026-12-31T11:57:00Z'
      name: link-webhook
      ready: false
      restartCount: 17
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=link-webhook pod=link-webhook-dz4znbbbhd-qpmr5_netops(a48c18be-a55b-4179-a714-60b293d2322b)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.13
    phase: Running
    podIP: 10.128.3.19
    qosClass: Burstable
    startTime: '2026-12-31T10:36:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default-l8ngc
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: dns-default
      uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
    resourceVersion: '12937771'
    uid: eaaba8ae-3ab0-47ff-86ee-6ebcfed182f4
  spec:
    containers:
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ports:
      - containerPort: 5353
        name: dns
        protocol: UDP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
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
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.13
    phase: Running
    podIP: 10.128.3.16
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default-lr4km
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: dns-default
      uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
    resourceVersion: '10344518'
    uid: 5799501e-f457-4e98-8f56-a8fecfbc19f5
  spec:
    containers:
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ports:
      - containerPort: 5353
        name: dns
        protocol: UDP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: master-2
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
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
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.12
    phase: Running
    podIP: 10.128.2.15
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default-m69cz
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: dns-default
      uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
    resourceVersion: '9547218'
    uid: 4a704c2a-8819-4c6f-b004-886f4198a6dd
  spec:
    containers:
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ports:
      - containerPort: 5353
        name: dns
        protocol: UDP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: master-1
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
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
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.128.1.14
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default-m9jlb
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: dns-default
      uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
    resourceVersion: '1569464'
    uid: 6e300b36-66ea-4c77-8e69-7a90e4b32a4b
  spec:
    containers:
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ports:
      - containerPort: 5353
        name: dns
        protocol: UDP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: master-0
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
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
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.10
    phase: Running
    podIP: 10.128.0.13
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      dns.operator.openshift.io/daemonset-dns: default
    name: dns-default-tskbm
    namespace: openshift-dns
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: dns-default
      uid: 1043d83f-e171-4234-ad3c-561b37e1f42d
    resourceVersion: '14206498'
    uid: 23a47a67-0da6-4780-b5f2-90c26483cd89
  spec:
    containers:
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ports:
      - containerPort: 5353
        name: dns
        protocol: UDP
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    tolerations:
    - operator: Exists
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
    - image: registry.example.com/apps/dns:2.4.1
      name: dns
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.14
    phase: Running
    podIP: 10.128.4.17
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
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
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T10:36:00Z'
    generation: 1
    labels:
      app: link-metrics
      pod-template-hash: pr4fknpr9z
    name: link-metrics-pr4fknpr9z
    namespace: netops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: link-metrics
      uid: 2c49c857-b9c0-4ddb-b41c-7bd48ccff80c
    resourceVersion: '10258233'
    uid: 28f7715a-bd25-4e2d-a762-ad7e16c6e379
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: link-metrics
        pod-template-hash: pr4fknpr9z
    template:
      metadata:
        labels:
          app: link-metrics
          pod-template-hash: pr4fknpr9z
      spec:
        containers:
        - env:
          - name: HTTPS_PROXY
            value: http://proxy.example.com:3128
          image: registry.example.com/apps/link-metrics:2.4.1
          name: link-metrics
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
    creationTimestamp: '2026-12-31T10:36:00Z'
    generation: 1
    labels:
      app: link-webhook
      pod-template-hash: dz4znbbbhd
    name: link-webhook-dz4znbbbhd
    namespace: netops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: link-webhook
      uid: 95ba9466-4d9b-4e30-83e6-e87daf261d93
    resourceVersion: '15495630'
    uid: 843a8213-5c3b-4ff4-821b-c290ed4d70de
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: link-webhook
        pod-template-hash: dz4znbbbhd
    template:
      metadata:
        labels:
          app: link-webhook
          pod-template-hash: dz4znbbbhd
      spec:
        containers:
        - env:
          - name: HTTPS_PROXY
            value: http://proxy.example.com:3128
          image: registry.example.com/apps/link-webhook:2.4.1
          name: link-webhook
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
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: dns-default
    namespace: openshift-dns
    resourceVersion: '15622001'
    uid: ced74a9d-4564-4a6a-8f43-9325845940bf
  spec:
    clusterIP: 172.30.0.10
    ports:
    - name: dns
      port: 53
      protocol: UDP
      targetPort: 5353
    selector:
      dns.operator.openshift.io/daemonset-dns: default
    type: ClusterIP
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
