//! A login that a probe has seen refused, whatever the Applications say.

use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::argocd::login::{LoginResult, Trial};
use crate::model::rule::rules;
use crate::model::world::object::ObjectRef;

rules! {
    Argocd;
    /// A probe saw the registry refuse a stored login. Only guides show this.
    LOGIN_REFUSED = "argocd.login-refused";
}

pub fn refused_login(secret: &ObjectRef, trial: &Trial) -> Option<Finding> {
    let (fault, advice) = match trial.verdict {
        LoginResult::Rejected => ("is rejected", "Put a valid user name and token into the Secret."),
        LoginResult::NoAccess => ("may not read the repository", "Ask for access, or correct the path."),
        _ => return None,
    };
    let summary = format!("The login in {} {fault}", secret.name);
    let finding = Finding::new(LOGIN_REFUSED, Severity::Error, secret.clone(), summary);
    Some(finding.because(trial.line()).because(advice))
}
