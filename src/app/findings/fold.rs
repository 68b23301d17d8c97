//! Folds symptoms into their causes. Findings become a graph with no circle, and its roots remain.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::SignedDuration;

use crate::model::findings::causality::{Clue, Effect, Insight, Needs, words};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::world::object::ObjectRef;

/// A symptom may be noticed this long before its cause is.
const HEAD_START: SignedDuration = SignedDuration::from_mins(15);

pub fn fold(findings: Vec<Finding>) -> Vec<Finding> {
    let edges = vec![Vec::new(); findings.len()];
    let mut graph =
        Graph { findings: &findings, causes: edges.clone(), effects: edges, twins: HashSet::new() };
    graph.link_by_needs();
    // Only such findings look others up, and a pile of CSRs names many objects.
    if findings.iter().any(|it| !it.explained_by.is_empty() || it.causality.insight != Insight::Particular) {
        let naming = index(&findings, |finding| finding.named());
        graph.link_explained(&naming);
        graph.link_twins(&naming);
    }
    let is_root: Vec<_> = graph.causes.iter().map(Vec::is_empty).collect();
    // Most have no symptom, and need no copy.
    let with_symptoms = (0..findings.len()).filter(|&at| is_root[at] && !graph.effects[at].is_empty());
    let mut gathered: HashMap<_, _> = with_symptoms.map(|root| (root, graph.gathered(root))).collect();
    let roots = findings.into_iter().enumerate().filter(|(at, _)| is_root[*at]);
    let finish = |(at, alone)| {
        let root = gathered.remove(&at).unwrap_or(alone);
        Finding { chain: root.chain_to(None).into(), ..root }
    };
    roots.map(finish).collect()
}

type Index<'a, K> = HashMap<&'a K, Vec<usize>>;

fn index<'a, K: Eq + std::hash::Hash, I: Iterator<Item = &'a K>>(
    findings: &'a [Finding],
    keys: impl Fn(&'a Finding) -> I,
) -> Index<'a, K> {
    let mut index = Index::new();
    for (at, finding) in findings.iter().enumerate() {
        keys(finding).for_each(|key| index.entry(key).or_default().push(at));
    }
    index
}

struct Graph<'a> {
    findings: &'a [Finding],
    causes: Vec<Vec<usize>>,
    effects: Vec<Vec<usize>>,
    /// General findings that are the same fault as the vendor's finding above them.
    twins: HashSet<usize>,
}

impl Graph<'_> {
    fn link(&mut self, symptom: usize, causes: BTreeSet<usize>) {
        for cause in causes {
            self.causes[symptom].push(cause);
            self.effects[cause].push(symptom);
        }
    }

    /// Whether the link would leave the graph free of circles.
    fn may_link(&self, symptom: usize, cause: usize) -> bool {
        let (mut above, mut seen) = (vec![cause], HashSet::new());
        while let Some(at) = above.pop() {
            if at == symptom {
                return false;
            }
            above.extend(self.causes[at].iter().filter(|&&next| seen.insert(next)));
        }
        true
    }

    fn link_by_needs(&mut self) {
        let findings = self.findings;
        let breaking = index(findings, |finding| finding.causality.breaks.iter());
        for (at, symptom) in findings.iter().enumerate() {
            let is_in_time = |cause: usize| {
                let lead = symptom
                    .since
                    .zip(findings[cause].causality.onset)
                    .map(|(own, its)| its.duration_since(own));
                lead.is_none_or(|lead| lead <= HEAD_START)
            };
            let broken_by = |clue: &Clue| -> Vec<usize> {
                let all = breaking.get(clue).into_iter().flatten().copied();
                all.filter(|&cause| is_in_time(cause) && self.may_link(at, cause)).collect()
            };
            let mut tiers = symptom.causality.needs.iter().map(|needs| -> BTreeSet<usize> {
                match needs {
                    Needs::AnyOf(clues) => clues.iter().flat_map(broken_by).collect(),
                    Needs::AllOf(clues) if clues.iter().any(|clue| broken_by(clue).is_empty()) => {
                        BTreeSet::new()
                    }
                    Needs::AllOf(clues) => clues.iter().flat_map(broken_by).collect(),
                    Needs::Message(message) => {
                        words(message).flat_map(|word| broken_by(&Clue::Word(word.to_owned()))).collect()
                    }
                }
            });
            let causes = tiers.find(|causes| !causes.is_empty()).unwrap_or_default();
            self.link(at, causes);
        }
    }

    /// Naming an object is weaker evidence than breaking it, so here an error never folds into a warning.
    fn link_explained(&mut self, naming: &Index<ObjectRef>) {
        let findings = self.findings;
        for (at, symptom) in findings.iter().enumerate() {
            let best_cause = |object: &ObjectRef| {
                let causes = naming
                    .get(object)?
                    .iter()
                    .copied()
                    .filter(|&it| findings[it].causality.insight != Insight::General);
                let causes =
                    causes.filter(|&it| findings[it].severity <= symptom.severity && self.may_link(at, it));
                causes.min_by_key(|&it| (!findings[it].explained_by.is_empty(), findings[it].severity))
            };
            if self.causes[at].is_empty() {
                let causes = symptom.explained_by.iter().map(best_cause).collect::<Option<_>>();
                self.link(at, causes.unwrap_or_default());
            }
        }
    }

    /// Where a vendor's rule and a general one see the same fault, the vendor's stands.
    fn link_twins(&mut self, naming: &Index<ObjectRef>) {
        let findings = self.findings;
        let is_general = |at: &usize| findings[*at].causality.insight == Insight::General;
        let naming = |object| naming.get(object).into_iter().flatten().copied();
        for (at, shallow) in
            findings.iter().enumerate().filter(|(_, it)| it.causality.insight == Insight::Shallow)
        {
            let mut deeper =
                naming(&shallow.cause).filter(is_general).filter(|&it| !self.causes[it].is_empty());
            let deeper = deeper.find(|&it| self.causes[at].is_empty() && self.may_link(at, it));
            self.link(at, deeper.into_iter().collect());
        }
        for at in (0..findings.len()).filter(is_general) {
            let general = &findings[at];
            let accounts_for = |vendor: &usize| {
                let Finding { severity, causality, .. } = &findings[*vendor];
                !is_general(vendor) && (*severity == Severity::Error || causality.insight == Insight::Shallow)
            };
            // Many findings name a Node, and its own state is a matter apart from them all.
            let own = general.named().filter(|object| object.kind.kind != "Node");
            let twin = own.flat_map(naming).filter(accounts_for).find(|&it| self.may_link(at, it));
            if let Some(twin) =
                twin.filter(|_| self.causes[at].is_empty() && general.severity != Severity::Info)
            {
                self.link(at, [twin].into());
                self.twins.insert(at);
            }
        }
    }

    /// The root with all that follows from it.
    fn gathered(&self, root: usize) -> Finding {
        let mut cause = self.findings[root].clone();
        let mut named: HashSet<&ObjectRef> = self.findings[root].named().collect();
        let below = |at: usize, depth| self.effects[at].iter().rev().map(move |&effect| (effect, depth));
        let (mut open, mut seen): (Vec<_>, _) = (below(root, 1).collect(), HashSet::new());
        while let Some((at, depth)) = open.pop() {
            let symptom = &self.findings[at];
            if !seen.insert(at) {
                continue;
            }
            if !cause.causality.is_expected {
                cause.severity = cause.severity.min(symptom.severity);
            }
            cause.causality.harm = cause.causality.harm.min(symptom.causality.harm);
            // What explains a symptom keeps its own cause, and is not moved to another.
            let moved = symptom
                .named()
                .filter(|object| self.causes[at].len() == 1 || !symptom.explained_by.contains(object));
            cause.affected.extend(moved.filter(|object| named.insert(object)).cloned());
            let is_twin = depth == 1 && self.twins.contains(&at);
            if is_twin {
                let new: Vec<_> =
                    symptom.evidence.iter().filter(|line| !cause.evidence.contains(line)).cloned().collect();
                cause.evidence.extend([format!("{}.", symptom.summary).into()].into_iter().chain(new));
            }
            let (id, link, harm) = (symptom.id.clone(), symptom.link(), symptom.causality.harm);
            cause.effects.push(Effect {
                id,
                link,
                parts: symptom.affected.to_vec(),
                depth,
                harm,
                severity: symptom.severity,
            });
            cause.effects.extend(symptom.causality.holds_up.clone().map(|link| Effect {
                id: symptom.id.clone(),
                link,
                parts: Vec::new(),
                depth: depth + 1,
                severity: symptom.severity,
                harm,
            }));
            open.extend(below(at, depth + 1));
        }
        cause
    }
}

#[cfg(test)]
mod tests;
