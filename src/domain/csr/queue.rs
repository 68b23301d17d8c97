//! All requests, grouped by whom they are for, with their verdicts. A change costs one group.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use imbl::OrdMap;
use jiff::Timestamp;

use super::checks::{Checklist, Verdict, networked_node};
use super::facts::Facts;
use super::findings;
use super::row::CsrRow;
use crate::model::findings::finding::Finding;
use crate::model::objects::k8s::csr::{APPROVED_BY_UPKEEL, Csr, CsrState, Signer};
use crate::model::table::{Order, Row};
use crate::model::world::object::Condition;
use crate::model::world::source::Source;

/// A finding names this many requests one by one.
const MOST_NAMED: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Node(String),
    /// The requestor of whatever is not for a node.
    User(String),
}

impl Owner {
    fn of(csr: &Csr) -> Self {
        csr.node().map_or_else(|| Self::User(csr.spec.username.clone()), |node| Self::Node(node.to_owned()))
    }

    pub fn name(&self) -> &str {
        let (Self::Node(name) | Self::User(name)) = self;
        name
    }
}

/// A request's place among those for the same node and signer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Plain,
    /// The one to act on, with the number that it supersedes.
    Newest(usize),
    Superseded,
}

/// Some requests, of which only the newest are kept.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    pub newest: Vec<Arc<CsrRow>>,
    pub total: usize,
}

impl Sample {
    fn of<'a>(newest_first: impl Iterator<Item = &'a Arc<CsrRow>> + Clone) -> Self {
        Self { newest: newest_first.clone().take(MOST_NAMED).cloned().collect(), total: newest_first.count() }
    }
}

/// The state of one node's requests to one signer.
#[derive(Debug, Clone, Default)]
pub struct Wave {
    /// The pending request to act on: the newest of those with the best verdict.
    pub open: Option<Arc<CsrRow>>,
    /// `open` and those that it supersedes.
    pub pending: Sample,
    /// The newest that is approved or issued.
    pub granted: Option<Arc<CsrRow>>,
    /// Whether one of the node's own was denied or failed.
    pub was_turned_down: bool,
}

#[derive(Debug, Default)]
pub struct Group {
    members: BTreeMap<String, Arc<CsrRow>>,
    pub client: Wave,
    pub serving: Wave,
    pub refused: Sample,
    /// Pending, not for a node, and not refused.
    pub foreign: Sample,
    /// The oldest of those that an OVN or Multus agent still waits for.
    pub networking: Option<Arc<CsrRow>>,
    /// Failed, with no later certificate.
    pub failed: Sample,
    pub unsigned: Sample,
    /// Pending and not superseded.
    pub waiting: usize,
    pub findings: Vec<Finding>,
}

#[derive(Default)]
pub struct Queue {
    seen: Source<Csr>,
    pub facts: Arc<Facts>,
    pub groups: BTreeMap<Owner, Group>,
    pub rows: OrdMap<Order, Row>,
}

impl Queue {
    pub fn update(&mut self, csrs: &Source<Csr>, facts: &Arc<Facts>) {
        let mut touched = BTreeSet::new();
        if !Arc::ptr_eq(&self.facts, facts) {
            self.facts = facts.clone();
            let members = self.groups.values().flat_map(|group| group.members.values());
            let pending: Vec<_> =
                members.filter(|row| row.verdict.is_some()).map(|row| row.csr.clone()).collect();
            touched.extend(pending.into_iter().map(|csr| self.put(csr)));
        }
        let seen = std::mem::replace(&mut self.seen, csrs.clone());
        for change in csrs.changes_since(&seen) {
            // The spec cannot change, so a request with the same uid and state is the same row.
            if change
                .old
                .as_ref()
                .zip(change.new.as_ref())
                .is_some_and(|(old, new)| old.metadata.uid == new.metadata.uid && old.state() == new.state())
            {
                continue;
            }
            touched.extend(change.old.map(|csr| self.remove(&csr)));
            touched.extend(change.new.map(|csr| self.put(csr)));
        }
        for owner in &touched {
            match self.groups.get_mut(owner) {
                Some(group) if !group.members.is_empty() => {
                    group.arrange(owner, &mut self.rows);
                    group.findings = findings::of_group(owner, group, &self.facts);
                }
                _ => drop(self.groups.remove(owner)),
            }
        }
    }

    fn remove(&mut self, csr: &Csr) -> Owner {
        let owner = Owner::of(csr);
        if let Some(row) =
            self.groups.get_mut(&owner).and_then(|group| group.members.remove(&csr.metadata.name))
        {
            self.rows.remove(&row.order());
        }
        owner
    }

    /// The row is listed when its group is arranged.
    fn put(&mut self, csr: Arc<Csr>) -> Owner {
        let owner = self.remove(&csr);
        let verdict = (csr.state() == CsrState::Pending).then(|| Checklist::of(&csr, &self.facts).verdict());
        let row = CsrRow { csr, verdict, standing: None, facts: self.facts.clone() };
        self.groups
            .entry(owner.clone())
            .or_default()
            .members
            .insert(row.csr.metadata.name.clone(), Arc::new(row));
        owner
    }
}

impl Group {
    /// Every pending request with this verdict.
    pub fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Arc<CsrRow>> {
        self.members.values().filter(move |row| row.verdict == Some(verdict))
    }

    fn arrange(&mut self, owner: &Owner, listed: &mut OrdMap<Order, Row>) {
        let mut rows: Vec<_> = self.members.values().cloned().collect();
        rows.sort_by_cached_key(|row| std::cmp::Reverse(arrival(&row.csr)));
        let wave =
            |signer| if matches!(owner, Owner::Node(_)) { Wave::of(&rows, &signer) } else { Wave::default() };
        (self.client, self.serving) = (wave(Signer::KubeletClient), wave(Signer::KubeletServing));

        let wave_of = |row: &CsrRow| {
            if row.csr.spec.signer_name == Signer::KubeletServing { &self.serving } else { &self.client }
        };
        self.waiting = 0;
        for row in &rows {
            let standing = wave_of(row).standing(row);
            self.waiting += usize::from(row.verdict.is_some() && standing != Standing::Superseded);
            if row.standing != Some(standing) {
                let placed = Arc::new(CsrRow { standing: Some(standing), ..CsrRow::clone(row) });
                listed.remove(&row.order());
                listed.insert(placed.order(), Row(placed.clone()));
                self.members.insert(row.csr.metadata.name.clone(), placed);
            }
        }
        let is_made_good = |row: &CsrRow| {
            wave_of(row).granted.as_ref().is_some_and(|granted| granted.csr.created() > row.csr.created())
        };
        self.failed =
            Sample::of(rows.iter().filter(|row| row.csr.state() == CsrState::Failed && !is_made_good(row)));
        self.refused = Sample::of(rows.iter().filter(|row| row.verdict == Some(Verdict::Refuse)));
        self.foreign = Sample::of(
            rows.iter().filter(|row| row.verdict == Some(Verdict::Review) && row.csr.node().is_none()),
        );
        let mut answered = BTreeSet::new();
        self.networking = None;
        for row in rows.iter().filter(|row| networked_node(&row.csr).is_some()) {
            let agent = row.csr.spec.request.common_name();
            if row.csr.state() == CsrState::Issued {
                answered.insert(agent);
            } else if row.verdict == Some(Verdict::Review) && !answered.contains(agent) {
                self.networking = Some(row.clone());
            }
        }
        let has_a_signer = |row: &CsrRow| !matches!(row.csr.spec.signer_name, Signer::Other(_));
        self.unsigned =
            Sample::of(rows.iter().filter(|row| row.csr.state() == CsrState::Approved && has_a_signer(row)));
    }
}

impl Wave {
    fn of(newest_first: &[Arc<CsrRow>], signer: &Signer) -> Self {
        let rows = newest_first.iter().filter(|row| row.csr.spec.signer_name == *signer);
        // A certificate that somebody else got in the node's name does the node no good.
        let is_the_nodes = |csr: &Csr| csr.is_for_requestor() || *signer == Signer::KubeletClient;
        let granted = rows.clone().find(|row| {
            matches!(row.csr.state(), CsrState::Approved | CsrState::Issued) && is_the_nodes(&row.csr)
        });
        let was_turned_down = rows.clone().any(|row| {
            matches!(row.csr.state(), CsrState::Denied | CsrState::Failed) && row.csr.is_for_requestor()
        });
        let candidates = rows.filter(|row| {
            row.verdict.is_some_and(|verdict| verdict != Verdict::Refuse)
                && granted.is_none_or(|granted| !came_before(&row.csr, &granted.csr))
        });
        let open = candidates.clone().min_by_key(|row| row.verdict);
        let pending =
            Sample::of(candidates.skip_while(|row| open.is_some_and(|open| !Arc::ptr_eq(open, row))));
        Self { open: open.cloned(), pending, granted: granted.cloned(), was_turned_down }
    }

    /// Neither a dangerous request nor one that arrived later is ever dimmed.
    fn standing(&self, row: &Arc<CsrRow>) -> Standing {
        match (&self.open, &self.granted) {
            _ if row.verdict.is_none_or(|verdict| verdict == Verdict::Refuse) => Standing::Plain,
            (Some(open), _) if Arc::ptr_eq(open, row) => Standing::Newest(self.pending.total - 1),
            (Some(open), _) if arrival(&row.csr) < arrival(&open.csr) => Standing::Superseded,
            (_, Some(granted)) if came_before(&row.csr, &granted.csr) => Standing::Superseded,
            _ => Standing::Plain,
        }
    }
}

/// Timestamps count whole seconds. Within one, the resourceVersion of an untouched request gives the order.
pub fn arrival(csr: &Csr) -> (Timestamp, u64) {
    (csr.created(), csr.metadata.resource_version.parse().unwrap_or(0))
}

pub fn approval(csr: &Csr) -> Option<&Condition> {
    csr.status.conditions.get("Approved")
}

/// Approval raises the resourceVersion, so within one second only upkeel's own choice is taken as the newer.
fn came_before(pending: &Csr, granted: &Csr) -> bool {
    let was_chosen = approval(granted).is_some_and(|it| it.reason == APPROVED_BY_UPKEEL);
    pending.created() < granted.created() || was_chosen && arrival(pending) < arrival(granted)
}
