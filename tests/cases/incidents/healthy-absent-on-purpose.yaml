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
    name: image-registry
    resourceVersion: '8328829'
    uid: f28bfea5-2e70-4129-bab5-7f5ad668a88f
  spec: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: 'Available: The registry is removed

        ImagePrunerAvailable: Pruner CronJob has been created'
      reason: Removed
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: 'Progressing: All registry resources are removed'
      reason: Removed
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: 'Degraded: The registry is removed'
      reason: Removed
      status: 'False'
      type: Degraded
    relatedObjects:
    - group: ''
      name: openshift-image-registry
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
- apiVersion: imageregistry.operator.openshift.io/v1
  kind: Config
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: cluster
    resourceVersion: '4341637'
    uid: 13b09d9f-0a39-4f12-84c7-1314bd899cfb
  spec:
    managementState: Removed
    replicas: 1
    storage: {}
  status:
    conditions:
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: The registry is removed
      reason: Removed
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      message: The registry is removed
      reason: Removed
      status: 'True'
      type: Removed
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: device-plugin
    namespace: gpu
    resourceVersion: '7345519'
    uid: efc6ff42-c029-46cc-a2f3-9262fc064a6c
  spec:
    selector:
      matchLabels:
        app: device-plugin
    template:
      metadata:
        labels:
          app: device-plugin
      spec:
        containers:
        - image: registry.example.com/apps/device-plugin:2.4.1
          name: device-plugin
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        nodeSelector:
          accelerator: gpu
  status:
    currentNumberScheduled: 0
    desiredNumberScheduled: 0
    numberMisscheduled: 0
    numberReady: 0
    observedGeneration: 1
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
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T11:25:00Z'
    generation: 1
    labels:
      app: cart
    name: cart
    namespace: shop
    resourceVersion: '8306118'
    uid: 35c71f87-f514-467f-9d87-bf3c4b6860fe
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        app: cart
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cart
      spec:
        containers:
        - envFrom:
          - secretRef:
              name: cart-overrides
              optional: true
          image: registry.example.com/apps/cart:2.4.1
          name: cart
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        volumes:
        - configMap:
            name: cart-extra
            optional: true
          name: extra
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      lastUpdateTime: '2026-12-31T11:25:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      lastUpdateTime: '2026-12-31T11:25:00Z'
      message: ReplicaSet "cart-l8qc6ghdwb" has successfully progressed.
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
    - 10.128.3.13
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: cart-l8qc6ghdwb-zzmwq
      namespace: shop
  - addresses:
    - 10.128.4.14
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: cart-l8qc6ghdwb-2t9xz
      namespace: shop
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T11:25:00Z'
    labels:
      kubernetes.io/service-name: cart
    name: cart-4gmh6
    namespace: shop
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: cart
      uid: a0eb046b-a2eb-4cf9-8e2d-bd737863d361
    resourceVersion: '14885896'
    uid: 68c4a3f3-91d4-4127-b776-bc93ff072f33
  ports:
  - name: http
    port: 8080
    protocol: TCP
- apiVersion: v1
  count: 2
  firstTimestamp: '2026-12-31T11:25:06Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{cart}
    kind: Pod
    name: cart-l8qc6ghdwb-zzmwq
    namespace: shop
    uid: d70e7200-b745-4325-923a-2268d8571d70
  kind: Event
  lastTimestamp: '2026-12-31T11:25:18Z'
  message: 'Readiness probe failed: Get "http://10.128.3.13:8080/ready": dial tcp 10.128.3.13:8080: connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-31T11:25:06Z'
    name: cart-l8qc6ghdwb-zzmwq.fa81eb6acfbb530b
    namespace: shop
    resourceVersion: '8157290'
    uid: 2ca3ad60-d739-4263-86a4-a7879bc17694
  reason: Unhealthy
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
      kubernetes.io/metadata.name: gpu
    name: gpu
    resourceVersion: '8846928'
    uid: 22fff648-dfbb-41b4-a857-b76fb22e624e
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
      kubernetes.io/metadata.name: openshift-host-network
      policy-group.network.openshift.io/host-network: ''
      policy-group.network.openshift.io/ingress: ''
    name: openshift-host-network
    resourceVersion: '14408690'
    uid: f4089c72-6449-4034-bba7-390d010f15d3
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
      policy-group.network.openshift.io/ingress: ''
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
      kubernetes.io/metadata.name: shop
    name: shop
    resourceVersion: '12742672'
    uid: e5abe038-b273-4aec-8285-231e0e059279
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: allow-routers
    namespace: shop
    resourceVersion: '12457330'
    uid: fe1070b3-110e-445a-9476-181aff24e9cd
  spec:
    ingress:
    - from:
      - namespaceSelector:
          matchLabels:
            policy-group.network.openshift.io/ingress: ''
    podSelector: {}
    policyTypes:
    - Ingress
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: deny-all
    namespace: shop
    resourceVersion: '7057040'
    uid: 27b90a1c-5c4b-4861-92d1-6dbd0dcb8cfc
  spec:
    podSelector: {}
    policyTypes:
    - Ingress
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
    creationTimestamp: '2026-12-31T11:25:00Z'
    labels:
      app: cart
      pod-template-hash: l8qc6ghdwb
    name: cart-l8qc6ghdwb-2t9xz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cart-l8qc6ghdwb
      uid: bfd128b6-95f5-4244-82fb-dcca6eacc5c0
    resourceVersion: '3778517'
    uid: 47921f25-d4c0-478c-8fcd-6080d4c3a601
  spec:
    containers:
    - envFrom:
      - secretRef:
          name: cart-overrides
          optional: true
      image: registry.example.com/apps/cart:2.4.1
      name: cart
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - configMap:
        name: cart-extra
        optional: true
      name: extra
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-31T11:25:30Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T11:25:30Z'
      status: 'True'
      type: ContainersReady
    containerStatuses:
    - image: registry.example.com/apps/cart:2.4.1
      name: cart
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T11:25:00Z'
    hostIP: 192.0.2.14
    phase: Running
    podIP: 10.128.4.14
    qosClass: Burstable
    startTime: '2026-12-31T11:25:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T11:25:00Z'
    labels:
      app: cart
      pod-template-hash: l8qc6ghdwb
    name: cart-l8qc6ghdwb-zzmwq
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cart-l8qc6ghdwb
      uid: bfd128b6-95f5-4244-82fb-dcca6eacc5c0
    resourceVersion: '6994365'
    uid: d70e7200-b745-4325-923a-2268d8571d70
  spec:
    containers:
    - envFrom:
      - secretRef:
          name: cart-overrides
          optional: true
      image: registry.example.com/apps/cart:2.4.1
      name: cart
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
    volumes:
    - configMap:
        name: cart-extra
        optional: true
      name: extra
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T11:25:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-31T11:25:30Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T11:25:30Z'
      status: 'True'
      type: ContainersReady
    containerStatuses:
    - image: registry.example.com/apps/cart:2.4.1
      name: cart
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T11:25:00Z'
    hostIP: 192.0.2.13
    phase: Running
    podIP: 10.128.3.13
    qosClass: Burstable
    startTime: '2026-12-31T11:25:00Z'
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
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T11:25:00Z'
    generation: 1
    labels:
      app: cart
      pod-template-hash: l8qc6ghdwb
    name: cart-l8qc6ghdwb
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cart
      uid: 35c71f87-f514-467f-9d87-bf3c4b6860fe
    resourceVersion: '14087101'
    uid: bfd128b6-95f5-4244-82fb-dcca6eacc5c0
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: cart
        pod-template-hash: l8qc6ghdwb
    template:
      metadata:
        labels:
          app: cart
          pod-template-hash: l8qc6ghdwb
      spec:
        containers:
        - envFrom:
          - secretRef:
              name: cart-overrides
              optional: true
          image: registry.example.com/apps/cart:2.4.1
          name: cart
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        volumes:
        - configMap:
            name: cart-extra
            optional: true
          name: extra
  status:
    availableReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata:
    creationTimestamp: '2026-12-31T11:25:00Z'
    generation: 1
    name: cart
    namespace: shop
    resourceVersion: '6747282'
    uid: 7332a67b-ecc1-4215-a448-287a5dba769d
  spec:
    host: cart-shop.apps.prod.example.com
    port:
      targetPort: http
    tls:
      termination: edge
    to:
      kind: Service
      name: cart
      weight: 100
    wildcardPolicy: None
  status:
    ingress:
    - conditions:
      - lastTransitionTime: '2026-12-31T11:25:00Z'
        status: 'True'
        type: Admitted
      host: cart-shop.apps.prod.example.com
      routerName: default
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T11:25:00Z'
    name: cart
    namespace: shop
    resourceVersion: '916200'
    uid: a0eb046b-a2eb-4cf9-8e2d-bd737863d361
  spec:
    clusterIP: 172.30.4.15
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: cart
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: orders-db
    namespace: shop
    resourceVersion: '2462095'
    uid: 3f65c76d-504c-4669-99bc-69385a4b95aa
  spec:
    externalName: db.example.com
    type: ExternalName
  status:
    loadBalancer: {}
kind: List
metadata:
  resourceVersion: ''
