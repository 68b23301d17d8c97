//! Operations that create and delete objects.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::Method;
use serde_json::json;

use super::{Prepared, same_object, same_version};
use crate::client::kube::{Cluster, JSON};
use crate::engine::stop::Stop;
use crate::model::plans::op::{COPIED_FROM, FieldPath};
use crate::model::text::json::RawObject;
use crate::model::world::object::{ObjectRef, Pinned};

pub async fn copy_secret<'a>(
    cluster: &'a Cluster,
    from: &'a Pinned,
    copy: ObjectRef,
    labels: &BTreeMap<String, String>,
    settings: &BTreeMap<String, String>,
) -> Result<Prepared<'a>, Stop> {
    let encoded = || {
        settings
            .iter()
            .map(|(key, value)| (FieldPath::new(&["data", key]), json!(BASE64_STANDARD.encode(value))))
    };
    if let Some(existing) = cluster.get(&copy).await? {
        let is_ours = existing["metadata"]["annotations"][COPIED_FROM] == *from.uid
            && encoded().all(|(path, value)| *path.get(&existing) == value);
        return if is_ours {
            Ok(Prepared::Done)
        } else {
            Err(Stop::Conflict(format!("{copy} exists already")))
        };
    }
    let original = same_object(cluster, from).await?;
    same_version(from, &original)?;
    let mut labels = labels.clone();
    labels.insert("app.kubernetes.io/managed-by".to_owned(), "upkeel".to_owned());
    let mut manifest = json!({
        "apiVersion": "v1", "kind": "Secret", "type": original["type"], "data": original["data"],
        "metadata": {"name": copy.name, "labels": labels, "annotations": {COPIED_FROM: from.uid}},
    });
    encoded().for_each(|(path, value)| path.set(&mut manifest, value));
    Ok(Prepared::request(async move { cluster.create(&copy, &manifest).await }))
}

pub async fn delete<'a>(cluster: &'a Cluster, pinned: &'a Pinned) -> Result<Prepared<'a>, Stop> {
    let Some(live) = cluster.get(&pinned.object).await? else { return Ok(Prepared::Done) };
    if live.uid() != pinned.uid {
        return Err(super::recreated(pinned));
    }
    if live.is_deleting() {
        return Ok(Prepared::Done);
    }
    same_version(pinned, &live)?;
    let path = cluster.path(&pinned.object).await?;
    let options = json!({
        "apiVersion": "v1", "kind": "DeleteOptions", "propagationPolicy": "Background",
        "preconditions": {"uid": pinned.uid, "resourceVersion": pinned.resource_version},
    });
    Ok(Prepared::request(async move { cluster.call(Method::DELETE, &path, Some((JSON, &options))).await }))
}
