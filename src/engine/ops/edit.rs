//! Operations that change fields of existing objects.

use std::collections::BTreeMap;

use futures::{StreamExt, TryStreamExt, stream};
use http::StatusCode;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Prepared, changed, same_object, same_version};
use crate::client::kube::Cluster;
use crate::engine::stop::Stop;
use crate::model::plans::op::{Change, FieldPath, RESTARTED_AT};
use crate::model::text::hidden::Hidden;
use crate::model::text::redact::HIDDEN;
use crate::model::world::object::Pinned;

pub async fn patch<'a>(
    cluster: &'a Cluster,
    pinned: &'a Pinned,
    changes: &[Change],
) -> Result<Prepared<'a>, Stop> {
    // A plan from the journal has had its secrets replaced, and must not write the placeholder.
    if changes.iter().any(|change| change.to.to_string().contains(HIDDEN)) {
        return Err(not_kept());
    }
    set_fields(cluster, pinned, changes).await
}

/// The journal holds a mask in place of `values`, which is no JSON.
pub async fn patch_hidden<'a>(
    cluster: &'a Cluster,
    pinned: &'a Pinned,
    values: &Hidden,
) -> Result<Prepared<'a>, Stop> {
    let changes: Vec<Change> = serde_json::from_str(values.expose()).map_err(|_| not_kept())?;
    set_fields(cluster, pinned, &changes).await
}

/// The settings with their real values, which a plan from the journal no longer has.
pub fn unmasked(
    settings: &BTreeMap<String, String>,
    hidden: &BTreeMap<String, Hidden>,
) -> Result<BTreeMap<String, String>, Stop> {
    if hidden.values().any(|value| value.expose() == HIDDEN) {
        return Err(not_kept());
    }
    let real = hidden.iter().map(|(key, value)| (key.clone(), value.expose().to_owned()));
    Ok(settings.clone().into_iter().chain(real).collect())
}

fn not_kept() -> Stop {
    Stop::Conflict("the value held a password, which the journal does not keep".to_owned())
}

async fn set_fields<'a>(
    cluster: &'a Cluster,
    pinned: &'a Pinned,
    changes: &[Change],
) -> Result<Prepared<'a>, Stop> {
    let live = same_object(cluster, pinned).await?;
    if changes.iter().all(|change| *change.path.get(&live) == change.stored(&change.to)) {
        return Ok(Prepared::Done);
    }
    same_version(pinned, &live)?;
    if changes.iter().any(|change| *change.path.get(&live) != change.stored(&change.from)) {
        return Err(changed(pinned));
    }
    let fields = changes.iter().map(|change| (change.path.clone(), change.stored(&change.to)));
    Ok(conditional_patch(cluster, pinned, &live, fields))
}

pub async fn restart<'a>(
    cluster: &'a Cluster,
    workload: &'a Pinned,
    at: Timestamp,
) -> Result<Prepared<'a>, Stop> {
    let live = same_object(cluster, workload).await?;
    let path = FieldPath::new(&["spec", "template", "metadata", "annotations", RESTARTED_AT]);
    let stamp = Value::from(format!("{at:.3}"));
    if *path.get(&live) == stamp {
        return Ok(Prepared::Done);
    }
    Ok(conditional_patch(cluster, workload, &live, [(path, stamp)]))
}

/// The server applies it only to the version that was just looked at.
fn conditional_patch<'a>(
    cluster: &'a Cluster,
    pinned: &'a Pinned,
    live: &Value,
    fields: impl IntoIterator<Item = (FieldPath, Value)>,
) -> Prepared<'a> {
    let mut patch =
        json!({"metadata": {"uid": pinned.uid, "resourceVersion": live["metadata"]["resourceVersion"]}});
    fields.into_iter().for_each(|(path, value)| path.set(&mut patch, value));
    Prepared::request(async move { cluster.merge_patch(&pinned.object, &patch).await })
}

pub fn nudge<'a>(
    cluster: &'a Cluster,
    objects: &'a [Pinned],
    annotation: &'a str,
    value: &'a str,
) -> Prepared<'a> {
    if objects.is_empty() {
        return Prepared::Done;
    }
    let patches: Vec<_> = objects.iter().map(|pinned| annotate(cluster, pinned, annotation, value)).collect();
    Prepared::write(stream::iter(patches).buffer_unordered(8).try_collect())
}

async fn annotate(cluster: &Cluster, pinned: &Pinned, annotation: &str, value: &str) -> Result<(), Stop> {
    let patch = json!({"metadata": {"uid": pinned.uid, "annotations": {annotation: value}}});
    match cluster.merge_patch(&pinned.object, &patch).await {
        Ok(_) => Ok(()),
        Err(error) if error.is(StatusCode::NOT_FOUND) => Ok(()),
        Err(error) => match same_object(cluster, pinned).await {
            Err(Stop::Conflict(_)) => Ok(()),
            _ => Err(Stop::writing(error)),
        },
    }
}
