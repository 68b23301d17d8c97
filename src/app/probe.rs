//! Checks that run only when the user asks. Each result lands in a source, which the domains read.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{StreamExt, stream};
use serde_json::Value;

use super::{Session, View, lock};
use crate::client::{dns, login, tls};
use crate::collect::Store;
use crate::model::findings::pane::Pane;
use crate::model::objects::argocd::login::{Login, LoginResult, Trial};
use crate::model::objects::argocd::{self, CredentialProbe};
use crate::model::objects::crossplane::platform::{self, Answer};
use crate::model::objects::endpoint_probe::{self, Address, EndpointProbe};
use crate::model::objects::excerpt;
use crate::model::requests::request::{Intent, Probe};
use crate::model::text::error::Error;
use crate::model::text::hidden::Hidden;
use crate::model::world::feed::Item;
use crate::model::world::object::{Key, Pinned};

const HOSTS_AT_ONCE: usize = 8;

/// Nothing has been probed yet, which is not the same as loading.
pub fn prepare(store: &Store) {
    store.fill(&argocd::trials(), []);
    store.fill(&endpoint_probe::feed(), []);
    store.fill(&platform::lookups(), []);
    store.fill(&excerpt::feed(), []);
}

impl Session {
    pub async fn probe(&self, probe: &Probe) {
        self.probe_each(vec![probe.clone()]).await;
    }

    /// Runs every probe that the pane's rows offer, and returns the view that has the results.
    pub async fn probe_pane(&self, pane: Pane) -> std::sync::Arc<View> {
        let view = self.settled().await;
        let offers = view.pane(pane).report.table.rows.values().flat_map(|row| row.offers());
        let probes = offers.filter_map(|offer| match offer.intent {
            Intent::Probe(probe) => Some(probe),
            _ => None,
        });
        self.probe_each(probes.collect()).await;
        lock(&self.analyser).refresh()
    }

    /// The nodes whose kubelets do not answer through the API server, each with the reason.
    pub async fn silent_kubelets(&self, nodes: Vec<String>) -> Result<Vec<(String, String)>, Error> {
        let ask = |node: String| async move {
            let cluster =
                self.engine.cluster.as_ref().ok_or_else(|| Error::cannot_tell("there is no cluster"))?;
            match cluster.reach_kubelet(&node).await {
                Ok(()) => Ok(None),
                Err(error) if error.is(http::StatusCode::FORBIDDEN) => Err(Error::cannot_tell(format!(
                    "cannot tell whether {node} has a serving certificate: no request for one is left, \
                     and asking its kubelet takes get on nodes/proxy"
                ))
                .remedy("Name only the new nodes with --expect-node, or use a login with that right.")),
                Err(error) => Ok(Some((node, error.to_string()))),
            }
        };
        let answers: Vec<_> = stream::iter(nodes).map(ask).buffered(HOSTS_AT_ONCE).collect().await;
        answers.into_iter().filter_map(Result::transpose).collect()
    }

    pub(super) async fn probe_each(&self, mut probes: Vec<Probe>) {
        probes.retain(|probe| probe.works_on_files() || !self.is_offline());
        let mut by_login = BTreeMap::<_, BTreeMap<_, _>>::new();
        let mut addresses = BTreeSet::new();
        for probe in probes {
            match probe {
                Probe::Endpoint(address) => drop(addresses.insert(address)),
                Probe::Names(hosts) => self.look_up(hosts).await,
                Probe::Log(log) => self.take_excerpt(&log).await,
                Probe::Credential(probe) => {
                    let host =
                        probe.repository.clone().map(|repository| (repository.address, repository.protocol));
                    by_login.entry((probe.secret.uid.clone(), host)).or_default().insert(probe.key(), probe);
                }
            }
        }
        let batches: Vec<_> =
            by_login.into_values().map(|batch| self.try_credential(batch.into_values().collect())).collect();
        stream::iter(batches).buffer_unordered(HOSTS_AT_ONCE).collect::<()>().await;
        let endpoints: Vec<_> = addresses.iter().map(|address| self.try_endpoint(address)).collect();
        stream::iter(endpoints).buffer_unordered(HOSTS_AT_ONCE).collect::<()>().await;
    }

    async fn try_endpoint(&self, address: &Address) {
        let record = |seen: Option<EndpointProbe>| {
            let name = endpoint_probe::feed().name;
            self.store.edit(&name, |data| drop(data.items.insert(address.key(), Item::new(seen))));
        };
        record(None);
        record(Some(tls::probe(&self.env, &address.host, address.port, self.now()).await));
    }

    async fn look_up(&self, hosts: Vec<String>) {
        for host in hosts {
            let answer = Answer(dns::resolve(&self.env, &host).await.map_err(|error| error.to_string()));
            self.store.edit(&platform::lookups().name, |data| {
                drop(data.items.insert(Key::new("", &host), Item::new(answer)))
            });
        }
    }

    /// One Secret against repositories of one host.
    async fn try_credential(&self, probes: Vec<CredentialProbe>) {
        let record = |probe: &CredentialProbe, trial: Trial| {
            self.store
                .edit(&argocd::trials().name, |data| drop(data.items.insert(probe.key(), Item::new(trial))));
        };
        // A refused password is not sent again, since repeats can lock the account.
        let mut settled: Option<Trial> = None;
        for probe in &probes {
            let trial = match (&probe.repository, &settled) {
                (Err(why), _) => LoginResult::NotTried.because(*why),
                (_, Some(trial)) => trial.clone(),
                (Ok(repository), None) => {
                    record(probe, LoginResult::Running.because(format!("asking {}", repository.address)));
                    match self.read_login(&probe.secret).await {
                        Ok(login) => login::check(&self.env, repository, &login).await,
                        Err(why) => LoginResult::NotTried.because(why),
                    }
                }
            };
            if matches!(trial.verdict, LoginResult::Rejected | LoginResult::Unreachable) {
                settled = Some(trial.clone());
            }
            record(probe, trial);
        }
    }

    async fn read_login(&self, secret: &Pinned) -> Result<Login, String> {
        let cluster = self.engine.cluster.as_ref().ok_or("there is no cluster to read the password from")?;
        let live =
            cluster.get(&secret.object).await.map_err(|error| format!("cannot read the Secret: {error}"))?;
        let is_same = |live: &Value| {
            let metadata = &live["metadata"];
            metadata["uid"] == *secret.uid
                && metadata["resourceVersion"].as_str() == secret.resource_version.as_deref()
        };
        let live = live.filter(is_same).ok_or("the Secret has just changed, so probe again")?;
        let value = |key: &str| {
            let bytes =
                BASE64_STANDARD.decode(live["data"][key].as_str()?).ok().filter(|bytes| !bytes.is_empty())?;
            Some(Hidden::new(String::from_utf8_lossy(&bytes)))
        };
        // Argo CD gives Git hosts this user name when the Secret has none.
        let username = value("username").unwrap_or_else(|| Hidden::new("x-access-token"));
        let basic = value("password").map(|password| Login::Basic { username, password });
        basic
            .or_else(|| value("bearerToken").map(Login::Bearer))
            .ok_or_else(|| "the Secret has no password".to_owned())
    }
}
