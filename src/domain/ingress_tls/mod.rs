//! The routers' default certificates, and the ACME issuers that supply them.

pub mod acme;
pub mod default_certificate;

use super::{Fault, Faults};
use crate::model::rule::Area;
use crate::model::world::context::Context;

pub struct IngressTls;

impl Faults for IngressTls {
    const AREAS: &[Area] = &[Area::IngressTls];

    fn faults(cx: &Context) -> Vec<Fault> {
        [acme::faults(cx), acme::stuck_challenges(cx), default_certificate::faults(cx)].concat()
    }
}
