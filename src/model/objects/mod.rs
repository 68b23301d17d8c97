//! The typed projections that upkeel keeps of outside objects, each with its feeds.

pub mod acme;
pub mod argocd;
pub mod cert_manager;
pub mod cloud_provider;
pub mod cluster;
pub mod crd;
pub mod crossplane;
pub mod csr;
pub mod discovery;
pub mod endpoint_probe;
pub mod excerpt;
pub mod exposure;
pub mod gpu;
pub mod jumpstarter;
pub mod node;
pub mod scc;
pub mod stackit;
pub mod storage;
pub mod tls_secret;
pub mod workload;
