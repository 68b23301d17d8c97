//! Reads OpenShift's firing alerts with the user's own token, from the host of the cluster's own Route.

use http::StatusCode;
use reqwest::{Certificate, RequestBuilder};
use secrecy::ExposeSecret;
use serde_json::Value;

use super::kube::Cluster;
use crate::model::input::options::is_dns_name;
use crate::model::objects::alert::{self, Alert};
use crate::model::objects::k8s::CONFIG_MAP;
use crate::model::objects::openshift::ROUTE;
use crate::model::text::error::root_cause;
use crate::model::text::json::{items, text};
use crate::model::world::object::Key;
use crate::model::world::source::SourceState;

const LONGEST_REPLY: usize = 16 << 20;

/// The error is the state that the source is left in.
pub type Outcome<T> = Result<T, SourceState>;

fn failed(reason: impl ToString) -> SourceState {
    SourceState::NotCollected { reason: reason.to_string() }
}

/// This asks only the API server.
pub async fn request(cluster: &Cluster) -> Outcome<RequestBuilder> {
    let token =
        cluster.token().ok_or_else(|| failed("they take a login with a token, as from `oc login`"))?;
    let route = cluster.get(&ROUTE.at("openshift-monitoring", "thanos-querier")).await.map_err(failed)?;
    let route = route.ok_or_else(SourceState::not_installed)?;
    let host =
        admitted_host(&route).ok_or_else(|| failed("no router has admitted the Route thanos-querier"))?;
    let authority = cluster.get(&CONFIG_MAP.at("openshift-config-managed", "default-ingress-cert")).await;
    let authority = authority.ok().flatten().unwrap_or_default();
    let roots = Certificate::from_pem_bundle(text(&authority["data"]["ca-bundle.crt"]).as_bytes());
    let client =
        super::http::builder(cluster.env()).map_err(failed)?.tls_certs_merge(roots.unwrap_or_default());
    let client = client.build().map_err(|error| failed(root_cause(&error)))?;
    Ok(client.get(format!("https://{host}/api/v1/alerts")).bearer_auth(token.expose_secret()))
}

/// Anyone who may edit a Route can write any host into its spec, and only a router writes its status.
fn admitted_host(route: &Value) -> Option<&str> {
    let is_admitted =
        |it: &&Value| items(&it["conditions"]).any(|it| it["type"] == "Admitted" && it["status"] == "True");
    let admitted = items(&route["status"]["ingress"]).filter(is_admitted);
    admitted.map(|it| text(&it["host"])).find(|host| is_dns_name(host))
}

pub async fn send(request: RequestBuilder) -> Outcome<Vec<(Key, Alert)>> {
    let unreachable = |error: reqwest::Error| failed(format!("thanos-querier: {}", root_cause(&error)));
    let mut reply = super::http::send(request).await.map_err(unreachable)?;
    match reply.status() {
        StatusCode::OK => {}
        StatusCode::FORBIDDEN => {
            return Err(SourceState::Forbidden {
                reason: "needs the role cluster-monitoring-view".to_owned(),
            });
        }
        status => return Err(failed(format!("thanos-querier answered {status}"))),
    }
    let mut body = Vec::new();
    while body.len() <= LONGEST_REPLY
        && let Some(chunk) = reply.chunk().await.map_err(unreachable)?
    {
        body.extend_from_slice(&chunk);
    }
    let alerts = serde_json::from_slice::<Value>(&body).ok().and_then(|body| alert::firing(&body));
    alerts.ok_or_else(|| failed("thanos-querier sent no list of alerts"))
}
