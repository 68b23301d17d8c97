//! The editor's two questions to the server: what is there, and what would become of it.

use http::Method;
use serde_json::{Value, json};

use super::{Mode, Session};
use crate::client::kube::{ApiError, Cluster};
use crate::model::edit::{Draft, changes, editable_part};
use crate::model::error::{Error, Result};
use crate::model::object::ObjectRef;
use crate::model::op::Change;
use crate::model::request::Request;

/// What came of a dry run.
#[derive(Debug)]
pub enum Trial {
    /// The request holds the values as the server would store them, defaults included.
    Accepted(Request),
    Unchanged,
    /// Others have changed fields that the user changed too. The draft now knows of that.
    Conflict {
        draft: Draft,
        theirs: Vec<Change>,
    },
}

impl Session {
    pub async fn draft(&self, object: &ObjectRef) -> Result<Draft> {
        Ok(Draft::of(&self.live(object).await?.1))
    }

    pub async fn try_edit(&self, mut draft: Draft, own: &[Change]) -> Result<Trial> {
        if self.mode() == Mode::ReadOnly {
            return Err(Error::failed("upkeel is read-only, so this cannot be saved"));
        }
        let pinned = draft.object.clone();
        let (cluster, live) = self.live(&pinned.object).await?;
        if live["metadata"]["uid"] != *pinned.uid {
            return Err(Error::failed(format!("{} has been replaced", pinned.object))
                .remedy("Open the editor again."));
        }
        let theirs = draft.absorb_conflicts(own, &live);
        if !theirs.is_empty() {
            return Ok(Trial::Conflict { draft, theirs });
        }
        let mut patch = json!({"metadata": {"resourceVersion": live["metadata"]["resourceVersion"]}});
        own.iter().for_each(|change| change.path.set(&mut patch, change.to.clone()));
        let dry_run = async {
            let query = "dryRun=All&fieldManager=upkeel&fieldValidation=Strict";
            let path = format!("{}?{query}", cluster.path(&pinned.object).await?);
            cluster.call(Method::PATCH, &path, Some(("application/merge-patch+json", &patch))).await
        };
        let tried = dry_run.await.map_err(|error| match error {
            ApiError::Refused { message, .. } => Error::failed(format!("the server rejects it: {message}")),
            other => other.explain(&cluster.target().server),
        })?;
        let changes = changes(&editable_part(&live), &editable_part(&tried));
        Ok(if changes.is_empty() {
            Trial::Unchanged
        } else {
            Trial::Accepted(Request::Edit { object: pinned, changes })
        })
    }

    async fn live(&self, object: &ObjectRef) -> Result<(&Cluster, Value)> {
        let cluster =
            self.engine.cluster.as_ref().ok_or_else(|| Error::cannot_tell("there is no cluster to edit"))?;
        let live = cluster.get(object).await.map_err(|error| error.explain(&cluster.target().server))?;
        Ok((cluster, live.ok_or_else(|| Error::failed(format!("{object} is not in the cluster")))?))
    }
}
