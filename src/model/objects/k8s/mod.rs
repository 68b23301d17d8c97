//! Kubernetes' own kinds. Each has one projection, whoever reads it.

pub mod crd;
pub mod csr;
pub mod discovery;
pub mod event;
pub mod identity;
pub mod ingress;
pub mod labels;
pub mod node;
pub mod pod;
pub mod rbac;
pub mod secret;
pub mod service;
pub mod shape;
pub mod storage;
pub mod workload;

use crate::model::world::object::kinds;

kinds! {
    "";
    CONFIG_MAP = "ConfigMap";
    EVENT = "Event";
    NAMESPACE = "Namespace";
    NODE = "Node";
    POD = "Pod";
    SECRET = "Secret";
    SERVICE = "Service";
    SERVICE_ACCOUNT = "ServiceAccount";
    VOLUME = "PersistentVolume";
    VOLUME_CLAIM = "PersistentVolumeClaim";
}
kinds! {
    "apps";
    DAEMON_SET = "DaemonSet";
    DEPLOYMENT = "Deployment";
    STATEFUL_SET = "StatefulSet";
}
kinds! {
    "batch";
    CRON_JOB = "CronJob";
    JOB = "Job";
}
kinds! {
    "apiextensions.k8s.io";
    CRD = "CustomResourceDefinition";
}
kinds! {
    "certificates.k8s.io";
    CSR = "CertificateSigningRequest";
}
kinds! {
    "networking.k8s.io";
    INGRESS = "Ingress";
    INGRESS_CLASS = "IngressClass";
}
kinds! {
    "policy";
    DISRUPTION_BUDGET = "PodDisruptionBudget";
}
kinds! {
    "rbac.authorization.k8s.io";
    CLUSTER_ROLE = "ClusterRole";
    CLUSTER_ROLE_BINDING = "ClusterRoleBinding";
    ROLE = "Role";
    ROLE_BINDING = "RoleBinding";
}
kinds! {
    "storage.k8s.io";
    CSI_DRIVER_KIND = "CSIDriver";
    STORAGE_CLASS = "StorageClass";
}
