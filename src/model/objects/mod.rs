//! The typed projections that upkeel keeps of outside objects, each with its feeds.

pub mod alert;
pub mod argocd;
pub mod cert_manager;
pub mod certificate;
pub mod cloud_provider;
pub mod crossplane;
pub mod endpoint_probe;
pub mod excerpt;
pub mod gpu;
pub mod jumpstarter;
pub mod k8s;
pub mod last_run;
pub mod olm;
pub mod openshift;
pub mod records;
pub mod stackit;
