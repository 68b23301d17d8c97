apiVersion: v1
items:
- apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: default
    namespace: openshift-gitops
    resourceVersion: '3231629'
    uid: b7bd9b17-6001-460a-a033-0efc8712099f
  spec:
    destinations:
    - namespace: '*'
      server: '*'
    sourceRepos:
    - '*'
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    name: realtime
    namespace: openshift-gitops
    resourceVersion: '4772566'
    uid: 9e8d7ad1-539c-4d43-b325-7201fff12ef0
  spec:
    destination:
      namespace: realtime
      server: https://kubernetes.default.svc
    project: default
    source:
      path: realtime
      repoURL: https://git.example.com/ops/deploy.git
      targetRevision: main
    syncPolicy:
      automated:
        selfHeal: true
  status:
    health:
      lastTransitionTime: '2026-12-31T10:00:00Z'
      status: Degraded
    operationState:
      finishedAt: '2026-12-31T09:50:06Z'
      message: successfully synced (all tasks run)
      operation:
        sync:
          revision: 6091cb58f7fefea5dafc719073e03b407f803f77
      phase: Succeeded
      startedAt: '2026-12-31T09:50:00Z'
    reconciledAt: '2026-12-31T11:59:00Z'
    resourceHealthSource: appTree
    resources:
    - group: apps
      kind: Deployment
      name: socket-hub
      namespace: realtime
      status: Synced
      version: v1
    - kind: Service
      name: socket-hub
      namespace: realtime
      status: Synced
      version: v1
    - group: route.openshift.io
      kind: Route
      name: socket-hub
      namespace: realtime
      status: Synced
      version: v1
    sync:
      revision: 6091cb58f7fefea5dafc719073e03b407f803f77
      status: Synced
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
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: openshift-gitops-repo-server
    name: openshift-gitops-repo-server
    namespace: openshift-gitops
    resourceVersion: '5145546'
    uid: fb91246c-2e81-44cd-ab04-5ebcbfa75fe4
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: openshift-gitops-repo-server
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: openshift-gitops-repo-server
      spec:
        containers:
        - image: registry.example.com/apps/argocd-repo-server:2.4.1
          name: argocd-repo-server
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
      message: ReplicaSet "openshift-gitops-repo-server-6jmxbb8hgd" has successfully progressed.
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
      argocd.argoproj.io/tracking-id: realtime:apps/Deployment:realtime/socket-hub
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T09:50:00Z'
    generation: 1
    labels:
      app: socket-hub
    name: socket-hub
    namespace: realtime
    resourceVersion: '1224148'
    uid: 502a0c7c-ead5-45bf-93a0-f11b7d918f51
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    selector:
      matchLabels:
        app: socket-hub
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: socket-hub
      spec:
        containers:
        - image: registry.example.com/apps/socket-hub:2.4.1
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /live
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          name: socket-hub
          ports:
          - containerPort: 6001
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /up
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          startupProbe:
            failureThreshold: 30
            httpGet:
              path: /live
              port: http
              scheme: HTTP
            periodSeconds: 5
            timeoutSeconds: 1
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      lastUpdateTime: '2026-12-31T09:50:00Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T10:00:00Z'
      lastUpdateTime: '2026-12-31T10:00:00Z'
      message: ReplicaSet "socket-hub-5hpghzncln" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 2
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.128.3.13
    conditions:
      ready: false
      serving: false
      terminating: false
    nodeName: worker-0
    targetRef:
      kind: Pod
      name: socket-hub-5hpghzncln-kr8cp
      namespace: realtime
  - addresses:
    - 10.128.4.14
    conditions:
      ready: false
      serving: false
      terminating: false
    nodeName: worker-1
    targetRef:
      kind: Pod
      name: socket-hub-5hpghzncln-psfjq
      namespace: realtime
  kind: EndpointSlice
  metadata:
    creationTimestamp: '2026-12-31T09:50:00Z'
    labels:
      kubernetes.io/service-name: socket-hub
    name: socket-hub-bglgb
    namespace: realtime
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: socket-hub
      uid: 7195e31a-3fcf-4f51-819e-fbbaafb41c1e
    resourceVersion: '8720443'
    uid: e5d28bd0-e70a-4caf-9536-d6c34885668f
  ports:
  - name: http
    port: 6001
    protocol: TCP
- apiVersion: v1
  count: 380
  firstTimestamp: '2026-12-31T09:51:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-kr8cp
    namespace: realtime
    uid: 1ec92f10-90bd-4447-8a70-fe9130917049
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container socket-hub in pod socket-hub-5hpghzncln-kr8cp_realtime(1ec92f10-90bd-4447-8a70-fe9130917049)
  metadata:
    creationTimestamp: '2026-12-31T09:51:00Z'
    name: socket-hub-5hpghzncln-kr8cp.315cd5aede98ffee
    namespace: realtime
    resourceVersion: '13859706'
    uid: 0cb37ed6-9534-4bf4-9199-62d7dd67a61f
  reason: BackOff
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 20
  firstTimestamp: '2026-12-31T09:53:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-kr8cp
    namespace: realtime
    uid: 1ec92f10-90bd-4447-8a70-fe9130917049
  kind: Event
  lastTimestamp: '2026-12-31T11:58:00Z'
  message: Container socket-hub failed startup probe, will be restarted
  metadata:
    creationTimestamp: '2026-12-31T09:53:00Z'
    name: socket-hub-5hpghzncln-kr8cp.8788cc19b89fe0d1
    namespace: realtime
    resourceVersion: '2641398'
    uid: 45bc9f04-f539-44c7-8887-07b16bcc6dd3
  reason: Killing
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Normal
- apiVersion: v1
  count: 590
  firstTimestamp: '2026-12-31T09:50:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-kr8cp
    namespace: realtime
    uid: 1ec92f10-90bd-4447-8a70-fe9130917049
  kind: Event
  lastTimestamp: '2026-12-31T11:58:00Z'
  message: 'Startup probe failed: HTTP probe failed with statuscode: 404'
  metadata:
    creationTimestamp: '2026-12-31T09:50:00Z'
    name: socket-hub-5hpghzncln-kr8cp.df160109d342c689
    namespace: realtime
    resourceVersion: '2025948'
    uid: 2461cade-7c6d-442a-a6f7-19754eb536c0
  reason: Unhealthy
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 590
  firstTimestamp: '2026-12-31T09:50:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-psfjq
    namespace: realtime
    uid: 3382bd0e-890c-42d4-a0d3-85fa23c5e9d6
  kind: Event
  lastTimestamp: '2026-12-31T11:58:00Z'
  message: 'Startup probe failed: HTTP probe failed with statuscode: 404'
  metadata:
    creationTimestamp: '2026-12-31T09:50:00Z'
    name: socket-hub-5hpghzncln-psfjq.5b39fee566f5342d
    namespace: realtime
    resourceVersion: '6400388'
    uid: 707957de-b20c-4065-9333-3c774bc03533
  reason: Unhealthy
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Warning
- apiVersion: v1
  count: 20
  firstTimestamp: '2026-12-31T09:53:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-psfjq
    namespace: realtime
    uid: 3382bd0e-890c-42d4-a0d3-85fa23c5e9d6
  kind: Event
  lastTimestamp: '2026-12-31T11:58:00Z'
  message: Container socket-hub failed startup probe, will be restarted
  metadata:
    creationTimestamp: '2026-12-31T09:53:00Z'
    name: socket-hub-5hpghzncln-psfjq.c0ee08b2a502a2b1
    namespace: realtime
    resourceVersion: '9624372'
    uid: de3d7e94-bbfd-41fa-86aa-41e3a59aee3e
  reason: Killing
  reportingComponent: kubelet
  source:
    component: kubelet
  type: Normal
- apiVersion: v1
  count: 380
  firstTimestamp: '2026-12-31T09:51:00Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{socket-hub}
    kind: Pod
    name: socket-hub-5hpghzncln-psfjq
    namespace: realtime
    uid: 3382bd0e-890c-42d4-a0d3-85fa23c5e9d6
  kind: Event
  lastTimestamp: '2026-12-31T11:59:00Z'
  message: Back-off restarting failed container socket-hub in pod socket-hub-5hpghzncln-psfjq_realtime(3382bd0e-890c-42d4-a0d3-85fa23c5e9d6)
  metadata:
    creationTimestamp: '2026-12-31T09:51:00Z'
    name: socket-hub-5hpghzncln-psfjq.ef792d9c47cd836f
    namespace: realtime
    resourceVersion: '3158093'
    uid: 7e71948a-b4eb-4570-8290-e5c7e16c1c16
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
      kubernetes.io/metadata.name: openshift-gitops
    name: openshift-gitops
    resourceVersion: '1072332'
    uid: a57196f5-f10d-4002-a3e6-3f242dad1dc9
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
      kubernetes.io/metadata.name: realtime
    name: realtime
    resourceVersion: '5766424'
    uid: f63b5b49-851c-4be0-86c9-595da1db4e7a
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
      app: openshift-gitops-application-controller
      controller-revision-hash: openshift-gitops-application-controller-qptbqww8vv
    name: openshift-gitops-application-controller-0
    namespace: openshift-gitops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: openshift-gitops-application-controller
      uid: 99ebcd5a-16b2-405e-addb-228a21068f85
    resourceVersion: '2787582'
    uid: 281ab651-c42d-4c98-b66e-a41c401dd7fb
  spec:
    containers:
    - image: registry.example.com/apps/argocd-application-controller:2.4.1
      name: argocd-application-controller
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
    - image: registry.example.com/apps/argocd-application-controller:2.4.1
      name: argocd-application-controller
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
      app: openshift-gitops-repo-server
      pod-template-hash: 6jmxbb8hgd
    name: openshift-gitops-repo-server-6jmxbb8hgd-pndgx
    namespace: openshift-gitops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: openshift-gitops-repo-server-6jmxbb8hgd
      uid: 9a6ed49a-184a-4050-8065-a29f31aeb927
    resourceVersion: '15345086'
    uid: 17a3a742-6866-4695-9234-24abb3bdbc33
  spec:
    containers:
    - image: registry.example.com/apps/argocd-repo-server:2.4.1
      name: argocd-repo-server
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
    - image: registry.example.com/apps/argocd-repo-server:2.4.1
      name: argocd-repo-server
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
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:50:00Z'
    labels:
      app: socket-hub
      pod-template-hash: 5hpghzncln
    name: socket-hub-5hpghzncln-kr8cp
    namespace: realtime
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: socket-hub-5hpghzncln
      uid: 0e355a7b-2e79-4c02-a413-43eff474abf1
    resourceVersion: '15962536'
    uid: 1ec92f10-90bd-4447-8a70-fe9130917049
  spec:
    containers:
    - image: registry.example.com/apps/socket-hub:2.4.1
      livenessProbe:
        failureThreshold: 3
        httpGet:
          path: /live
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      name: socket-hub
      ports:
      - containerPort: 6001
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /up
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      startupProbe:
        failureThreshold: 30
        httpGet:
          path: /live
          port: http
          scheme: HTTP
        periodSeconds: 5
        timeoutSeconds: 1
    nodeName: worker-0
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'containers with unready status: [socket-hub]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'containers with unready status: [socket-hub]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/socket-hub:2.4.1
      lastState:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-31T11:58:00Z'
          reason: Completed
          startedAt: '2026-12-31T11:55:30Z'
      name: socket-hub
      ready: false
      restartCount: 19
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=socket-hub pod=socket-hub-5hpghzncln-kr8cp_realtime(1ec92f10-90bd-4447-8a70-fe9130917049)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.13
    phase: Running
    podIP: 10.128.3.13
    qosClass: Burstable
    startTime: '2026-12-31T09:50:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T09:50:00Z'
    labels:
      app: socket-hub
      pod-template-hash: 5hpghzncln
    name: socket-hub-5hpghzncln-psfjq
    namespace: realtime
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: socket-hub-5hpghzncln
      uid: 0e355a7b-2e79-4c02-a413-43eff474abf1
    resourceVersion: '7495533'
    uid: 3382bd0e-890c-42d4-a0d3-85fa23c5e9d6
  spec:
    containers:
    - image: registry.example.com/apps/socket-hub:2.4.1
      livenessProbe:
        failureThreshold: 3
        httpGet:
          path: /live
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      name: socket-hub
      ports:
      - containerPort: 6001
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /up
          port: http
          scheme: HTTP
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      startupProbe:
        failureThreshold: 30
        httpGet:
          path: /live
          port: http
          scheme: HTTP
        periodSeconds: 5
        timeoutSeconds: 1
    nodeName: worker-1
    restartPolicy: Always
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'containers with unready status: [socket-hub]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      message: 'containers with unready status: [socket-hub]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: '2026-12-31T09:50:00Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/apps/socket-hub:2.4.1
      lastState:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-31T11:58:00Z'
          reason: Completed
          startedAt: '2026-12-31T11:55:30Z'
      name: socket-hub
      ready: false
      restartCount: 19
      started: false
      state:
        waiting:
          message: back-off 5m0s restarting failed container=socket-hub pod=socket-hub-5hpghzncln-psfjq_realtime(3382bd0e-890c-42d4-a0d3-85fa23c5e9d6)
          reason: CrashLoopBackOff
    hostIP: 192.0.2.14
    phase: Running
    podIP: 10.128.4.14
    qosClass: Burstable
    startTime: '2026-12-31T09:50:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: openshift-gitops-repo-server
      pod-template-hash: 6jmxbb8hgd
    name: openshift-gitops-repo-server-6jmxbb8hgd
    namespace: openshift-gitops
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: openshift-gitops-repo-server
      uid: fb91246c-2e81-44cd-ab04-5ebcbfa75fe4
    resourceVersion: '15535308'
    uid: 9a6ed49a-184a-4050-8065-a29f31aeb927
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: openshift-gitops-repo-server
        pod-template-hash: 6jmxbb8hgd
    template:
      metadata:
        labels:
          app: openshift-gitops-repo-server
          pod-template-hash: 6jmxbb8hgd
      spec:
        containers:
        - image: registry.example.com/apps/argocd-repo-server:2.4.1
          name: argocd-repo-server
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
    creationTimestamp: '2026-12-31T09:50:00Z'
    generation: 1
    labels:
      app: socket-hub
      pod-template-hash: 5hpghzncln
    name: socket-hub-5hpghzncln
    namespace: realtime
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: socket-hub
      uid: 502a0c7c-ead5-45bf-93a0-f11b7d918f51
    resourceVersion: '6878581'
    uid: 0e355a7b-2e79-4c02-a413-43eff474abf1
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: socket-hub
        pod-template-hash: 5hpghzncln
    template:
      metadata:
        labels:
          app: socket-hub
          pod-template-hash: 5hpghzncln
      spec:
        containers:
        - image: registry.example.com/apps/socket-hub:2.4.1
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /live
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          name: socket-hub
          ports:
          - containerPort: 6001
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /up
              port: http
              scheme: HTTP
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          startupProbe:
            failureThreshold: 30
            httpGet:
              path: /live
              port: http
              scheme: HTTP
            periodSeconds: 5
            timeoutSeconds: 1
  status:
    observedGeneration: 1
    replicas: 2
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: realtime:route.openshift.io/Route:realtime/socket-hub
    creationTimestamp: '2026-12-31T09:50:00Z'
    generation: 1
    name: socket-hub
    namespace: realtime
    resourceVersion: '10207158'
    uid: ca37d606-1c3d-4e76-a542-49d51bca3e51
  spec:
    host: socket-hub-realtime.apps.prod.example.com
    port:
      targetPort: http
    tls:
      termination: edge
    to:
      kind: Service
      name: socket-hub
      weight: 100
    wildcardPolicy: None
  status:
    ingress:
    - conditions:
      - lastTransitionTime: '2026-12-31T09:50:00Z'
        status: 'True'
        type: Admitted
      host: socket-hub-realtime.apps.prod.example.com
      routerName: default
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: realtime:/Service:realtime/socket-hub
    creationTimestamp: '2026-12-31T09:50:00Z'
    name: socket-hub
    namespace: realtime
    resourceVersion: '8369007'
    uid: 7195e31a-3fcf-4f51-819e-fbbaafb41c1e
  spec:
    clusterIP: 172.30.4.15
    ports:
    - name: http
      port: 6001
      protocol: TCP
      targetPort: 6001
    selector:
      app: socket-hub
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-11-21T12:00:00Z'
    generation: 1
    labels:
      app: openshift-gitops-application-controller
    name: openshift-gitops-application-controller
    namespace: openshift-gitops
    resourceVersion: '6964694'
    uid: 99ebcd5a-16b2-405e-addb-228a21068f85
  spec:
    podManagementPolicy: OrderedReady
    replicas: 1
    selector:
      matchLabels:
        app: openshift-gitops-application-controller
    serviceName: openshift-gitops-application-controller
    template:
      metadata:
        labels:
          app: openshift-gitops-application-controller
      spec:
        containers:
        - image: registry.example.com/apps/argocd-application-controller:2.4.1
          name: argocd-application-controller
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
    updateStrategy:
      type: RollingUpdate
  status:
    availableReplicas: 1
    currentReplicas: 1
    currentRevision: openshift-gitops-application-controller-qptbqww8vv
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updateRevision: openshift-gitops-application-controller-qptbqww8vv
    updatedReplicas: 1
kind: List
metadata:
  resourceVersion: ''
