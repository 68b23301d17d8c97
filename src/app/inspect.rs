//! Reads that a user asks for one at a time: an object's YAML, and a server's console.

use super::Session;
use crate::client::kube::{ApiError, Cluster};
use crate::model::error::{Error, Result};
use crate::model::object::ObjectRef;
use crate::model::objects::stackit::Item;
use crate::model::redact;
use crate::model::text::{Line, Tone};

impl Session {
    /// The live object, with its secrets hidden.
    pub async fn yaml(&self, object: &ObjectRef) -> Result<Vec<Line>> {
        let cluster = self.cluster()?;
        let live = cluster.get(object).await.map_err(|error| explain(cluster, &error))?;
        let mut live = live.ok_or_else(|| Error::failed(format!("{object} is not in the cluster")))?;
        redact::object(&mut live);
        let text = serde_saphyr::to_string(&live)
            .map_err(|_| Error::failed(format!("{object} cannot be shown as YAML")))?;
        Ok(text.lines().map(highlighted).collect())
    }

    pub async fn console_log(&self, server: &Item) -> Result<Vec<Line>> {
        let text = self.engine.stackit.clone()?.console_log(&server.id).await?;
        let colours = regex_lite::Regex::new("\x1b\\[[0-9;?]*[A-Za-z]")
            .map_err(|error| Error::failed(error.to_string()))?;
        Ok(redact::text(&colours.replace_all(&text, "")).lines().map(Line::from).collect())
    }

    pub(super) fn cluster(&self) -> Result<&Cluster> {
        self.engine.cluster.as_ref().ok_or_else(|| Error::cannot_tell("there is no kubeconfig"))
    }
}

fn explain(cluster: &Cluster, error: &ApiError) -> Error {
    error.explain(&cluster.target().server)
}

fn highlighted(line: &str) -> Line {
    let key_end = line.find(": ").or_else(|| line.strip_suffix(':').map(str::len));
    match key_end.map(|end| line.split_at(end + 1)) {
        Some((key, value)) if !key.trim_start_matches([' ', '-']).contains(' ') => {
            Line::toned(Tone::Accent, key).join(value)
        }
        _ => line.into(),
    }
}
