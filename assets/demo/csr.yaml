# Nodes and their certificate signing requests. The signer issues whatever is approved here.
fresh:
  - play: node
    each:
      - {node: control-plane-0, role: master, ip: 10.0.0.10}
      - {node: control-plane-1, role: master, ip: 10.0.0.11}
      - {node: control-plane-2, role: master, ip: 10.0.0.12}
      - {node: worker-0, role: worker, ip: 10.0.0.20}
      - {node: worker-1, role: worker, ip: 10.0.0.21}
      - {node: worker-2, role: worker, ip: 10.0.0.22}

# Routine renewals.
healthy:
  - play: renewal
    each:
      - {node: control-plane-1, ip: 10.0.0.11, age: 51m, name: csr-4xw9d, client: csr-t7kzp}
      - {node: worker-0, ip: 10.0.0.20, age: 44m, name: csr-8b2mq, client: csr-hn5vc}

broken:
  # worker-2 was rebuilt. Its client request was approved, the second wave forgotten.
  - apply: {apiVersion: v1, kind: Node, metadata: {name: worker-2}, status: {conditions: [
      {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastTransitionTime: <ago 33m>}]}}
  - play: serving-request
    with: {node: worker-2, ip: 10.0.0.22}
    each: [{age: 32m}, {age: 17m}, {age: 2m}]
  # Approving everything that is pending would make this user a cluster administrator.
  - apply:
      apiVersion: certificates.k8s.io/v1
      kind: CertificateSigningRequest
      metadata: {name: csr-q6r4s, creationTimestamp: <ago 9m>}
      spec:
        signerName: kubernetes.io/kube-apiserver-client
        username: developer
        groups: ["system:authenticated:oauth", "system:authenticated"]
        usages: [digital signature, client auth]
        request: <request developer system:cluster-admins>
      status: {}

# Needs node, role and ip.
node:
  - apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: <node>
        labels: {kubernetes.io/hostname: <node>, kubernetes.io/os: linux, node-role.kubernetes.io/<role>: ""}
      spec: {}
      status:
        addresses: [{type: InternalIP, address: <ip>}, {type: Hostname, address: <node>}]
        capacity: &capacity {cpu: "8", memory: 16365044Ki, pods: "250"}
        allocatable: *capacity
        nodeInfo:
          kubeletVersion: v1.34.2
          osImage: Red Hat Enterprise Linux CoreOS 9.6.20251212-1 (Plow)
          operatingSystem: linux
          architecture: amd64
        conditions:
          - {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastTransitionTime: <now>}

# What a machine files when it first boots. Needs node.
client-request:
  - apply:
      apiVersion: certificates.k8s.io/v1
      kind: CertificateSigningRequest
      metadata: {generateName: csr-}
      spec:
        signerName: kubernetes.io/kube-apiserver-client-kubelet
        username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
        groups: ["system:serviceaccounts", "system:serviceaccounts:openshift-machine-config-operator", "system:authenticated"]
        usages: [digital signature, client auth]
        request: <request system:node:<node> system:nodes>
      status: {}

# Needs node, ip and age.
serving-request:
  - apply:
      apiVersion: certificates.k8s.io/v1
      kind: CertificateSigningRequest
      metadata: {generateName: csr-, creationTimestamp: <ago <age>>}
      spec: &serving
        signerName: kubernetes.io/kubelet-serving
        username: system:node:<node>
        groups: ["system:nodes", "system:authenticated"]
        usages: [digital signature, server auth]
        request: <request system:node:<node> system:nodes <node> <ip>>
      status: {}

renewal:
  - apply:
      apiVersion: certificates.k8s.io/v1
      kind: CertificateSigningRequest
      metadata: {name: <name>, creationTimestamp: <ago <age>>}
      spec: *serving
      status:
        conditions:
          - {type: Approved, status: "True", reason: NodeCSRApprove, lastUpdateTime: <ago <age>>,
             message: This CSR was approved by the Node CSR Approver (cluster-machine-approver)}
  - apply:
      apiVersion: certificates.k8s.io/v1
      kind: CertificateSigningRequest
      metadata: {name: <client>, creationTimestamp: <ago <age>>}
      spec:
        signerName: kubernetes.io/kube-apiserver-client-kubelet
        username: system:node:<node>
        groups: ["system:nodes", "system:authenticated"]
        usages: [digital signature, client auth]
        request: <request system:node:<node> system:nodes>
      status:
        conditions:
          - {type: Approved, status: "True", reason: AutoApproved, lastUpdateTime: <ago <age>>,
             message: Auto approving self kubelet client certificate after SubjectAccessReview.}
