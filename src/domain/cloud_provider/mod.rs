//! STACKIT's cloud controller manager and CSI driver, whether upkeel installed them or not.

pub mod ccm;
pub mod csi;
mod part;
#[cfg(test)]
mod tests;

use super::{Fault, Faults};
use crate::model::findings::finding::Finding;
use crate::model::rule::Area;
use crate::model::world::context::Context;

pub struct CloudProvider;

impl Faults for CloudProvider {
    const AREAS: &[Area] = &[Area::Ccm, Area::Csi];

    fn faults(cx: &Context) -> Vec<Fault> {
        [ccm::faults(cx), csi::faults(cx)].concat()
    }
}

/// Those of one of the two installs.
pub fn findings_of(install: &str, cx: &Context) -> Vec<Finding> {
    let mut findings = CloudProvider::findings(cx);
    findings.retain(|finding| finding.rule.area.to_string() == install);
    findings
}
