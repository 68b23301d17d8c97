//! What has come of a probe. The domains judge its result; a step needs to know whether there is one.

use super::reading::GuideState;
use crate::domain::argocd::refused_login;
use crate::model::findings::finding::Finding;
use crate::model::objects::argocd::login::LoginResult;
use crate::model::objects::argocd::{self, CredentialProbe};
use crate::model::objects::crossplane::platform::lookups;
use crate::model::objects::endpoint_probe::{self, Address, EndpointProbe};
use crate::model::objects::excerpt::{self, Log};
use crate::model::requests::request::Probe;
use crate::model::text::{Line, Tone, count, list};

/// The probes of this run. An earlier run's results are still in the snapshot, and prove nothing now.
#[derive(Debug, Clone, Default)]
pub struct Tried {
    pub done: Vec<Probe>,
    /// Files stand in for the cluster, so nothing may be contacted.
    pub is_offline: bool,
}

#[derive(Default)]
pub struct Results {
    pub pending: Vec<Probe>,
    pub evidence: Vec<Line>,
    /// Why a probe proves nothing.
    pub doubts: Vec<Line>,
    pub findings: Vec<Finding>,
}

impl Results {
    pub fn of(probes: &[&Probe], state: &GuideState) -> Self {
        let mut results = Self::default();
        for &probe in probes {
            match probe {
                _ if state.tried.is_offline && !probe.works_on_files() => {
                    results.doubt("This must be tried live, and upkeel contacts nothing when it reads files.")
                }
                _ if !state.tried.done.contains(probe) => results.pending.push(probe.clone()),
                Probe::Names(hosts) => hosts.iter().for_each(|host| results.name(host, state)),
                Probe::Endpoint(address) => results.endpoint(address, state),
                Probe::Credential(probe) => results.login(probe, state),
                Probe::Log(log) => results.log(log, state),
            }
        }
        results.doubts.dedup();
        results.evidence.dedup();
        results
    }

    fn doubt(&mut self, why: impl Into<String>) {
        self.doubts.push(Line::toned(Tone::Warn, why));
    }

    fn name(&mut self, host: &str, state: &GuideState) {
        match state.snapshot.source(&lookups()).find("", host).found().map(|answer| &answer.0) {
            Some(Ok(found)) if found.is_empty() => self.evidence.push(format!("{host}: no record").into()),
            Some(Ok(found)) => self.evidence.push(format!("{host}: {}", list(found, 4)).into()),
            Some(Err(why)) => self.doubt(why),
            None => self.doubt(format!("{host} was not looked up.")),
        }
    }

    fn endpoint(&mut self, address: &Address, state: &GuideState) {
        let (key, probes) = (address.key(), state.snapshot.source(&endpoint_probe::feed()));
        let place = format!("{}:{}", address.host, address.port);
        match probes.find(&key.namespace, &key.name).found().and_then(Option::as_ref) {
            Some(EndpointProbe { handshake: Some(Ok(shaken)), .. }) => {
                let it = &shaken.certificate;
                let facts = format!("{}, by {}, {}", list(&it.names, 3), it.issuer, it.expiry(state.now));
                self.evidence.push(format!("{place}: a certificate for {facts}").into());
            }
            Some(EndpointProbe { handshake: Some(Err(why)), .. }) => {
                self.evidence.push(format!("{place}: {why}").into())
            }
            Some(EndpointProbe { addresses: Err(why), .. }) => self.doubt(why),
            _ => self.doubt(format!("{place} has no address to try.")),
        }
    }

    fn login(&mut self, probe: &CredentialProbe, state: &GuideState) {
        let (key, trials) = (probe.key(), state.snapshot.source(&argocd::trials()));
        let secret = &probe.secret.object;
        let Some(trial) = trials.find(&key.namespace, &key.name).found() else {
            return self.doubt(format!("{secret} was not tried."));
        };
        match (refused_login(secret, trial), trial.verdict) {
            (Some(finding), _) => self.findings.push(finding),
            (None, LoginResult::Accepted | LoginResult::Public) => {
                self.evidence.push(Line::from(format!("{}: ", secret.name)).join(trial.line()))
            }
            (None, _) => self.doubts.push(trial.line()),
        }
    }

    fn log(&mut self, log: &Log, state: &GuideState) {
        let (key, excerpts, title) = (log.key(), state.snapshot.source(&excerpt::feed()), log.title());
        match excerpts.find(&key.namespace, &key.name).found().map(|excerpt| &excerpt.0) {
            Some(Ok(lines)) if !lines.is_empty() => {
                self.evidence.push(format!("Read {} of {title}.", count(lines.len(), "line")).into())
            }
            Some(Err(why)) => self.doubt(format!("Cannot read {title}: {why}")),
            _ => self.doubt(format!("There is nothing in {title}.")),
        }
    }
}
