//! Finds the namespaces in which a user without cluster-wide rights may list a kind.

use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use http::Method;
use serde::Deserialize;
use serde_json::json;

use super::objects::METADATA_LIST;
use super::{Cluster, JSON, REQUEST_TIMEOUT, collection_path};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::text::json::items;
use crate::model::world::feed::Query;

/// Each costs a request a minute.
const MOST_NAMESPACES: usize = 100;
const KEPT_FOR: Duration = Duration::from_secs(60);
/// OpenShift lists for everyone the projects that they have rights in.
const LISTS: [&str; 2] = ["/apis/project.openshift.io/v1/projects", "/api/v1/namespaces"];

/// One survey serves every source.
#[derive(Default)]
pub struct Survey {
    made: Option<Instant>,
    namespaces: Vec<(String, Vec<Rule>)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    verbs: Vec<String>,
    api_groups: Vec<String>,
    resources: Vec<String>,
    resource_names: Vec<String>,
}

impl Rule {
    fn allows_listing(&self, resource: &ApiResource) -> bool {
        let has = |list: &[String], wanted: &str| list.iter().any(|entry| entry == "*" || entry == wanted);
        self.resource_names.is_empty()
            && has(&self.verbs, "list")
            && has(&self.api_groups, &resource.kind.group)
            && has(&self.resources, &resource.plural)
    }
}

impl Cluster {
    /// `own` is tried even if the user may list no namespaces.
    pub async fn readable_namespaces(&self, resource: &ApiResource, own: Option<&str>) -> Vec<String> {
        let mut survey = self.0.survey.lock().await;
        if survey.made.is_none_or(|made| made.elapsed() > KEPT_FOR) {
            let asked = self.visible_namespaces().await.into_iter().map(|name| self.clone().rules(name));
            let namespaces = stream::iter(asked).buffered(8).collect().await;
            *survey = Survey { made: Some(Instant::now()), namespaces };
        }
        let allowed = survey
            .namespaces
            .iter()
            .filter(|(_, rules)| rules.iter().any(|rule| rule.allows_listing(resource)));
        let mut names: Vec<_> = allowed.map(|(name, _)| name.clone()).collect();
        drop(survey);
        if let Some(own) = own.filter(|own| !names.iter().any(|name| name == own)) {
            let query = Query { namespace: Some(own.to_owned()), ..Query::all(resource.kind.clone()) };
            if self.may_list(resource, &query).await {
                names.insert(0, own.to_owned());
            }
        }
        names
    }

    pub async fn may_list(&self, resource: &ApiResource, query: &Query) -> bool {
        self.names(&collection_path(resource, query, &[("limit", "1")])).await.is_some()
    }

    async fn visible_namespaces(&self) -> Vec<String> {
        for list in LISTS {
            if let Some(mut names) = self.names(&format!("{list}?limit={MOST_NAMESPACES}")).await {
                names.truncate(MOST_NAMESPACES);
                return names;
            }
        }
        Vec::new()
    }

    async fn names(&self, path: &str) -> Option<Vec<String>> {
        let list = self.read(path, METADATA_LIST, REQUEST_TIMEOUT).await.ok()?;
        Some(
            items(&list["items"])
                .filter_map(|it| it["metadata"]["name"].as_str().map(str::to_owned))
                .collect(),
        )
    }

    async fn rules(self, namespace: String) -> (String, Vec<Rule>) {
        let review = json!({
            "apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectRulesReview",
            "spec": {"namespace": namespace},
        });
        let path = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews";
        let reply = self.call(Method::POST, path, Some((JSON, &review))).await.unwrap_or_default();
        (namespace, Vec::deserialize(&reply["status"]["resourceRules"]).unwrap_or_default())
    }
}
