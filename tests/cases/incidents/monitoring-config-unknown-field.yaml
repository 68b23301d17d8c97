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
      version: 4.18.30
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
      version: 4.18.30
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
      version: 4.17.4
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
      version: 4.18.30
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
      version: 4.18.30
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
      version: 4.18.30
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
      version: 4.17.4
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
      status: 'False'
      type: Progressing
    - lastTransitionTime: '2026-11-21T12:00:00Z'
      reason: AsExpected
      status: 'True'
      type: Upgradeable
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'the Cluster Monitoring ConfigMap "openshift-monitoring/cluster-monitoring-config" could not be parsed: failed to parse data at key "config.yaml": error unmarshaling JSON: while decoding JSON: json: unknown field "grafana"'
      reason: InvalidConfiguration
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'the Cluster Monitoring ConfigMap "openshift-monitoring/cluster-monitoring-config" could not be parsed: failed to parse data at key "config.yaml": error unmarshaling JSON: while decoding JSON: json: unknown field "grafana"'
      reason: InvalidConfiguration
      status: 'True'
      type: Degraded
    relatedObjects:
    - group: ''
      name: openshift-monitoring
      resource: namespaces
    versions:
    - name: operator
      version: 4.17.4
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: version
    resourceVersion: '1347718'
    uid: 3e825103-53c3-460f-984b-77b700b652f7
  spec:
    channel: stable-4.18
    clusterID: 2e7d2c03-a950-4ae2-a5ec-f5b5356885a5
    desiredUpdate:
      force: false
      image: quay.example.com/ocp/release@sha256:7b0e7734185cabd7eb2296e3aac701a8156290e4d4e48ffd184e6e759cd3ff2a
      version: 4.18.30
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
      message: Done applying 4.17.4
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-31T09:52:00Z'
      message: Cluster operator monitoring is not available
      reason: ClusterOperatorNotAvailable
      status: 'True'
      type: Failing
    - lastTransitionTime: '2026-12-31T08:50:00Z'
      message: 'Unable to apply 4.18.30: the cluster operator monitoring is not available'
      reason: ClusterOperatorNotAvailable
      status: 'True'
      type: Progressing
    desired:
      image: quay.example.com/ocp/release@sha256:7b0e7734185cabd7eb2296e3aac701a8156290e4d4e48ffd184e6e759cd3ff2a
      version: 4.18.30
    history:
    - completionTime: null
      image: quay.example.com/ocp/release@sha256:7b0e7734185cabd7eb2296e3aac701a8156290e4d4e48ffd184e6e759cd3ff2a
      startedTime: '2026-12-31T08:50:00Z'
      state: Partial
      verified: true
      version: 4.18.30
    - completionTime: '2026-11-21T12:40:00Z'
      image: quay.example.com/ocp/release@sha256:05631152ceabf7222f28eae9300c47ba033c618cf8deca2fa51fb509ba3953b7
      startedTime: '2026-11-21T12:00:00Z'
      state: Completed
      verified: true
      version: 4.17.4
    observedGeneration: 1
- apiVersion: v1
  data:
    config.yaml: "enableUserWorkload: true\nprometheusK8s:\n  retention: 11d\ngrafana:\n  nodeSelector:\n    node-role.kubernetes.io/worker: \"\"\n"
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    name: cluster-monitoring-config
    namespace: openshift-monitoring
    resourceVersion: '7108228'
    uid: 81433e08-15ef-4879-95ae-393de40b5531
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T02:00:00Z'
    generation: 1
    labels:
      app: ci-web
    name: ci-web
    namespace: ci
    resourceVersion: '11580617'
    uid: 8580533e-7bb2-4f18-b23a-d8b0f2a01a59
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: ci-web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: ci-web
      spec:
        containers:
        - env:
          - name: POSTGRES_PASSWORD
            valueFrom:
              secretKeyRef:
                key: postgresql-password
                name: ci-postgresql
          image: registry.example.com/apps/web:2.4.1
          name: web
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T02:00:00Z'
      lastUpdateTime: '2026-12-31T02:00:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T02:10:00Z'
      lastUpdateTime: '2026-12-31T02:10:00Z'
      message: ReplicaSet "ci-web-wp66jpn9rf" has timed out progressing.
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
        - image: quay.example.com/ocp/router:4.18.30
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
    creationTimestamp: '2026-12-31T09:45:00Z'
    generation: 1
    labels:
      app: cluster-monitoring-operator
    name: cluster-monitoring-operator
    namespace: openshift-monitoring
    resourceVersion: '9274532'
    uid: 8fecfbf4-875a-4337-8522-029104898822
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: cluster-monitoring-operator
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cluster-monitoring-operator
      spec:
        containers:
        - image: registry.example.com/apps/cluster-monitoring-operator:2.4.1
          name: cluster-monitoring-operator
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        tolerations:
        - operator: Exists
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      lastUpdateTime: '2026-12-31T09:45:00Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      lastUpdateTime: '2026-12-31T09:45:00Z'
      message: ReplicaSet "cluster-monitoring-operator-gpcdc5wxgd" has successfully progressed.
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
    - 10.128.4.16
    conditions:
      ready: false
      serving: false
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: ci-web-wp66jpn9rf-5rgtq
      namespace: ci
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T02:00:00Z'
    labels:
      kubernetes.io/service-name: ci-web
    name: ci-web-prrfc
    namespace: ci
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: ci-web
      uid: 9a2aedba-3c2e-4a96-8830-bd892391ad63
    resourceVersion: '6872846'
    uid: 7c7c178a-3a5b-4032-9c33-4499895c8c6c
  ports:
  - name: http
    port: 8080
    protocol: TCP
- apiVersion: v1
  count: 2400
  firstTimestamp: '2026-12-31T02:00:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{web}
    kind: Pod
    name: ci-web-wp66jpn9rf-5rgtq
    namespace: ci
    uid: e84a3f09-cf22-4a9d-af20-ae1defd56947
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: 'Error: couldn''t find key postgresql-password in Secret ci/ci-postgresql'
  metadata:
    creationTimestamp: '2026-12-31T02:00:00Z'
    name: ci-web-wp66jpn9rf-5rgtq.e77f7ce53d328e31
    namespace: ci
    resourceVersion: '8688836'
    uid: 4cc5854c-6d57-47a5-ae2f-501717f23df2
  reason: Failed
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
      kubernetes.io/metadata.name: ci
    name: ci
    resourceVersion: '12126451'
    uid: efa4a1c2-0e7b-4f32-a3ff-12a0fbe157db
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
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: openshift-monitoring
    name: openshift-monitoring
    resourceVersion: '4211963'
    uid: 22f19cab-4ad8-4746-9847-6b473fe31c1d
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
      kubeletVersion: v1.30.5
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
      kubeletVersion: v1.30.5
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
      kubeletVersion: v1.30.5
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
      kubeletVersion: v1.30.5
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
      kubeletVersion: v1.30.5
      operatingSystem: linux
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T02:00:00Z'
    labels:
      app: ci-web
      pod-template-hash: wp66jpn9rf
    name: ci-web-wp66jpn9rf-5rgtq
    namespace: ci
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: ci-web-wp66jpn9rf
      uid: f62645ca-76c5-411f-a7c9-c4260b394151
    resourceVersion: '12481931'
    uid: e84a3f09-cf22-4a9d-af20-ae1defd56947
  spec:
    containers:
    - env:
      - name: POSTGRES_PASSWORD
        valueFrom:
          secretKeyRef:
            key: postgresql-password
            name: ci-postgresql
      image: registry.example.com/apps/web:2.4.1
      name: web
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
    - lastTransitionTime: '2026-12-31T02:00:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T02:00:00Z'
      message: 'containers with unready status: [web]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T02:00:00Z'
      message: 'containers with unready status: [web]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T02:00:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/web:2.4.1
      name: web
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          message: couldn't find key postgresql-password in Secret ci/ci-postgresql
          reason: CreateContainerConfigError
    hostIP: 192.0.2.14
    phase: Pending
    podIP: 10.128.4.16
    qosClass: Burstable
    startTime: '2026-12-31T02:00:00Z'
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
    - image: quay.example.com/ocp/router:4.18.30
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
    - image: quay.example.com/ocp/router:4.18.30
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
    - image: quay.example.com/ocp/router:4.18.30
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
    - image: quay.example.com/ocp/router:4.18.30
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
    creationTimestamp: '2026-12-31T09:45:00Z'
    labels:
      app: cluster-monitoring-operator
      pod-template-hash: gpcdc5wxgd
    name: cluster-monitoring-operator-gpcdc5wxgd-m8j5v
    namespace: openshift-monitoring
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cluster-monitoring-operator-gpcdc5wxgd
      uid: 11ab579f-72f0-4c05-8116-1087a39443e6
    resourceVersion: '13332976'
    uid: f65c231e-9177-400e-9b2a-2e854c7eb67e
  spec:
    containers:
    - image: registry.example.com/apps/cluster-monitoring-operator:2.4.1
      name: cluster-monitoring-operator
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
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:45:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/cluster-monitoring-operator:2.4.1
      name: cluster-monitoring-operator
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T09:45:00Z'
    hostIP: 192.0.2.11
    phase: Running
    podIP: 10.128.1.13
    qosClass: Burstable
    startTime: '2026-12-31T09:45:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: prometheus-k8s
      controller-revision-hash: prometheus-k8s-ktmx7vzn9r
    name: prometheus-k8s-0
    namespace: openshift-monitoring
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: prometheus-k8s
      uid: 3be3c150-b805-49b7-989b-fe8c6d268a3f
    resourceVersion: '8528577'
    uid: 58c4fea6-241c-45df-ab47-1179c0fb7aad
  spec:
    containers:
    - image: registry.example.com/apps/prometheus:2.4.1
      name: prometheus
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
    - image: registry.example.com/apps/prometheus:2.4.1
      name: prometheus
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.13
    phase: Running
    podIP: 10.128.3.14
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    labels:
      app: prometheus-k8s
      controller-revision-hash: prometheus-k8s-ktmx7vzn9r
    name: prometheus-k8s-1
    namespace: openshift-monitoring
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: prometheus-k8s
      uid: 3be3c150-b805-49b7-989b-fe8c6d268a3f
    resourceVersion: '6246972'
    uid: 6d575f1d-1d70-42ca-a263-59d5c79c98eb
  spec:
    containers:
    - image: registry.example.com/apps/prometheus:2.4.1
      name: prometheus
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
    - image: registry.example.com/apps/prometheus:2.4.1
      name: prometheus
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-11-21T12:00:00Z'
    hostIP: 192.0.2.14
    phase: Running
    podIP: 10.128.4.15
    qosClass: Burstable
    startTime: '2026-11-21T12:00:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T02:00:00Z'
    generation: 1
    labels:
      app: ci-web
      pod-template-hash: wp66jpn9rf
    name: ci-web-wp66jpn9rf
    namespace: ci
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: ci-web
      uid: 8580533e-7bb2-4f18-b23a-d8b0f2a01a59
    resourceVersion: '15584344'
    uid: f62645ca-76c5-411f-a7c9-c4260b394151
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: ci-web
        pod-template-hash: wp66jpn9rf
    template:
      metadata:
        labels:
          app: ci-web
          pod-template-hash: wp66jpn9rf
      spec:
        containers:
        - env:
          - name: POSTGRES_PASSWORD
            valueFrom:
              secretKeyRef:
                key: postgresql-password
                name: ci-postgresql
          image: registry.example.com/apps/web:2.4.1
          name: web
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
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
        - image: quay.example.com/ocp/router:4.18.30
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
    creationTimestamp: '2026-12-31T09:45:00Z'
    generation: 1
    labels:
      app: cluster-monitoring-operator
      pod-template-hash: gpcdc5wxgd
    name: cluster-monitoring-operator-gpcdc5wxgd
    namespace: openshift-monitoring
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cluster-monitoring-operator
      uid: 8fecfbf4-875a-4337-8522-029104898822
    resourceVersion: '9987275'
    uid: 11ab579f-72f0-4c05-8116-1087a39443e6
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: cluster-monitoring-operator
        pod-template-hash: gpcdc5wxgd
    template:
      metadata:
        labels:
          app: cluster-monitoring-operator
          pod-template-hash: gpcdc5wxgd
      spec:
        containers:
        - image: registry.example.com/apps/cluster-monitoring-operator:2.4.1
          name: cluster-monitoring-operator
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        tolerations:
        - operator: Exists
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: v1
  data:
    postgres-password: cGxhY2Vob2xkZXI=
  kind: Secret
  metadata:
    creationTimestamp: '2026-12-31T02:00:00Z'
    name: ci-postgresql
    namespace: ci
    resourceVersion: '11809034'
    uid: cc78b724-5ab3-4f3a-bb82-e696e0721b25
  type: Opaque
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T02:00:00Z'
    name: ci-web
    namespace: ci
    resourceVersion: '14513450'
    uid: 9a2aedba-3c2e-4a96-8830-bd892391ad63
  spec:
    clusterIP: 172.30.4.17
    ports:
    - name: http
      port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: ci-web
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: prometheus-k8s
    name: prometheus-k8s
    namespace: openshift-monitoring
    resourceVersion: '9513920'
    uid: 3be3c150-b805-49b7-989b-fe8c6d268a3f
  spec:
    podManagementPolicy: OrderedReady
    replicas: 2
    selector:
      matchLabels:
        app: prometheus-k8s
    serviceName: prometheus-k8s
    template:
      metadata:
        labels:
          app: prometheus-k8s
      spec:
        containers:
        - image: registry.example.com/apps/prometheus:2.4.1
          name: prometheus
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
    updateStrategy:
      type: RollingUpdate
  status:
    availableReplicas: 2
    currentReplicas: 2
    currentRevision: prometheus-k8s-ktmx7vzn9r
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updateRevision: prometheus-k8s-ktmx7vzn9r
    updatedReplicas: 2
kind: List
metadata:
  resourceVersion: ''
