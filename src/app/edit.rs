//! The editor's two questions to the server: what is there, and what would become of it.

use http::Method;
use serde_json::json;

use super::{Mode, Session};
use crate::client::editor;
use crate::client::kube::ApiError;
use crate::model::plans::edit::{Draft, as_shown, changes, editable_part, without_secrets};
use crate::model::plans::op::Change;
use crate::model::requests::request::Request;
use crate::model::text::error::{Error, Result};
use crate::model::text::hidden::Hidden;
use crate::model::text::redact::HIDDEN;
use crate::model::world::object::ObjectRef;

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
        Ok(Draft::of(&self.live(object).await?))
    }

    /// Whether the environment names an editor.
    pub fn has_own_editor(&self) -> bool {
        editor::is_chosen(&self.env)
    }

    /// The caller must have let go of the terminal.
    pub async fn edit_outside(&self, name: &str, text: &str) -> Result<String> {
        editor::edit(&self.env, name, text).await
    }

    pub async fn try_edit(&self, mut draft: Draft, own: &[Change]) -> Result<Trial> {
        if self.mode() == Mode::ReadOnly {
            return Err(Error::failed("upkeel is read-only, so this cannot be saved"));
        }
        let mut pinned = draft.object.clone();
        let (cluster, live) = (self.cluster()?, self.live(&pinned.object).await?);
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
            ApiError::Refused { message, .. } => {
                let mut wanted = live.clone();
                own.iter().for_each(|change| change.path.set(&mut wanted, change.to.clone()));
                let message = without_secrets(&without_secrets(&message, &wanted), &live);
                Error::failed(format!("the server rejects it: {message}"))
            }
            other => other.explain(&cluster.target().server),
        })?;
        let real = changes(&editable_part(&live), &editable_part(&tried));
        if real.is_empty() {
            return Ok(Trial::Unchanged);
        }
        if pinned.object.kind.is_pinned_by_version() {
            pinned.resource_version = live["metadata"]["resourceVersion"].as_str().map(str::to_owned);
        }
        let (changes, values) = (as_shown(&real, &live, &tried), json!(real).to_string());
        let hidden = (changes != real || values.contains(HIDDEN)).then(|| Hidden::new(values));
        Ok(Trial::Accepted(Request::Edit { object: pinned, changes, hidden }))
    }
}
