//! A login that a probe has seen refused, whatever the Applications say.

use crate::model::finding::{Finding, Severity};
use crate::model::login::{Trial, Verdict};
use crate::model::object::ObjectRef;

pub fn refused_login(secret: &ObjectRef, trial: &Trial) -> Option<Finding> {
    let (fault, advice) = match trial.verdict {
        Verdict::Rejected => ("is rejected", "Put a valid user name and token into the Secret."),
        Verdict::NoAccess => ("may not read the repository", "Ask for access, or correct the path."),
        _ => return None,
    };
    let summary = format!("The login in {} {fault}", secret.name);
    let finding = Finding::new("argocd.login-refused", Severity::Error, secret.clone(), summary);
    Some(finding.because(trial.line()).because(advice))
}
