//! Approves or denies a certificate signing request.

use http::Method;
use serde_json::json;

use super::{Prepared, same_object, same_version};
use crate::client::kube::{Cluster, JSON};
use crate::engine::stop::Stop;
use crate::model::objects::k8s::csr::APPROVED_BY_UPKEEL;
use crate::model::plans::op::{Decision, FieldPath};
use crate::model::world::object::Pinned;

/// The object that is sent carries the reviewed uid and resourceVersion, so the server itself
/// refuses if the request was replaced after it was read.
pub async fn decide<'a>(
    cluster: &'a Cluster,
    csr: &'a Pinned,
    decision: Decision,
    message: &str,
) -> Result<Prepared<'a>, Stop> {
    let mut live = same_object(cluster, csr).await?;
    let mut conditions = live["status"]["conditions"].as_array().cloned().unwrap_or_default();
    let has = |name: &str| conditions.iter().any(|condition| condition["type"] == name);
    let (wanted, reason) = match decision {
        Decision::Approve => ("Approved", APPROVED_BY_UPKEEL),
        Decision::Deny => ("Denied", "UpkeelDeny"),
    };
    if has(wanted) {
        return Ok(Prepared::Done);
    }
    if let Some(other) = ["Approved", "Denied", "Failed"].into_iter().find(|name| has(name)) {
        return Err(Stop::Conflict(format!("{} is already {other}", csr.object.name)));
    }
    same_version(csr, &live)?;
    conditions.push(json!({"type": wanted, "status": "True", "reason": reason, "message": message}));
    FieldPath::new(&["status", "conditions"]).set(&mut live, conditions.into());
    let path = format!("{}/approval?fieldManager=upkeel", cluster.path(&csr.object).await?);
    Ok(Prepared::request(async move { cluster.call(Method::PUT, &path, Some((JSON, &live))).await }))
}
