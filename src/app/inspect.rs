//! Reads that a user asks for one at a time: an object's YAML, and logs.

use futures::future::join_all;
use serde_json::Value;

use super::Session;
use crate::client::kube::{ApiError, Cluster};
use crate::model::error::{Error, Result};
use crate::model::feed::Query;
use crate::model::object::ObjectRef;
use crate::model::objects::stackit::Item;
use crate::model::objects::workload::POD;
use crate::model::redact;
use crate::model::request::LogQuery;
use crate::model::text::{Line, Tone, count};

const LOG_LINES: usize = 500;
const MOST_PODS: usize = 4;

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

    /// The end of each container's log.
    pub async fn logs(&self, query: &LogQuery) -> Result<Vec<Line>> {
        let cluster = self.cluster()?;
        let pods = Query {
            namespace: Some(query.namespace.clone()),
            labels: Some(query.labels.clone()),
            ..Query::all(POD)
        };
        let pods = cluster.list(&pods).await.map_err(|error| explain(cluster, &error))?;
        if pods.is_empty() {
            return Err(Error::failed(format!(
                "no pod in {} has the labels {}",
                query.namespace, query.labels
            )));
        }
        let name = |value: &Value| value["name"].as_str().unwrap_or_default().to_owned();
        let containers = pods.iter().take(MOST_PODS).flat_map(|pod| {
            let containers = pod["spec"]["containers"].as_array().into_iter().flatten();
            containers
                .map(move |container| (POD.at(&query.namespace, &name(&pod["metadata"])), name(container)))
        });
        let reads: Vec<_> =
            containers.map(|(pod, container)| container_log(cluster, pod, container)).collect();
        let mut lines = join_all(reads).await.concat();
        if pods.len() > MOST_PODS {
            lines.push(Line::toned(
                Tone::Warn,
                format!("Not shown: {}.", count(pods.len() - MOST_PODS, "more pod")),
            ));
        }
        Ok(lines)
    }

    pub async fn console_log(&self, server: &Item) -> Result<Vec<Line>> {
        let text = self.engine.stackit.clone()?.console_log(&server.id).await?;
        let colours = regex_lite::Regex::new("\x1b\\[[0-9;?]*[A-Za-z]")
            .map_err(|error| Error::failed(error.to_string()))?;
        Ok(redact::text(&colours.replace_all(&text, "")).lines().map(Line::from).collect())
    }

    fn cluster(&self) -> Result<&Cluster> {
        self.engine.cluster.as_ref().ok_or_else(|| Error::cannot_tell("there is no kubeconfig"))
    }
}

fn explain(cluster: &Cluster, error: &ApiError) -> Error {
    error.explain(&cluster.target().server)
}

async fn container_log(cluster: &Cluster, pod: ObjectRef, container: String) -> Vec<Line> {
    let read = async {
        let path = format!("{}/log?container={container}&tailLines={LOG_LINES}", cluster.path(&pod).await?);
        let (mut lines, mut text) = (cluster.lines(&path, "*/*").await?, String::new());
        while let Some(batch) = lines.next().await? {
            text.push_str(&batch);
        }
        Ok::<_, ApiError>(text)
    };
    let body = match read.await {
        // A private key spans lines, so the text is redacted whole.
        Ok(text) => redact::text(&text).lines().map(Line::from).collect(),
        Err(error) => vec![Line::check(Tone::Bad, error.to_string())],
    };
    [vec![Line::heading(format!("{} / {container}", pod.name))], body].concat()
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
