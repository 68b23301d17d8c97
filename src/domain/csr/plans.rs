//! Plans that approve or deny. Each is judged anew from the request as it is now.

use serde_json::json;

use super::checks::{Check, Checklist, Verdict};
use super::facts::Facts;
use super::row::identity_lines;
use crate::model::objects::k8s::csr::{Csr, CsrState, Signer};
use crate::model::objects::k8s::{CSR, NODE};
use crate::model::plans::op::{Decision, FieldPath, Goal, Guard, Op, Step};
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::requests::request::CsrChoice;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::Pinned;
use crate::model::world::source::{Lookup, Source};

const SIGNING_SECONDS: u64 = 60;

/// All or nothing: one request that cannot be decided as asked stops the whole plan.
pub fn decide(
    decision: Decision,
    choices: &[CsrChoice],
    force: bool,
    csrs: &Source<Csr>,
    facts: &Facts,
) -> Result<Plan> {
    let verb = if decision == Decision::Approve { "Approve" } else { "Deny" };
    let title = match choices {
        [only] => format!("{verb} {}", only.name),
        several => format!("{verb} {}", count(several.len(), "request")),
    };
    let mut plan = Plan::new(title, Vec::new());
    let mut waits = Vec::new();
    for (chain, choice) in choices.iter().enumerate() {
        let csr = find(choice, csrs)?;
        let name = &choice.name;
        match (csr.state(), decision) {
            (CsrState::Pending, _) => {}
            (CsrState::Approved | CsrState::Issued, Decision::Approve)
            | (CsrState::Denied, Decision::Deny) => {
                plan.notes.push(format!("{name} is already {}.", csr.state()).into());
                continue;
            }
            _ => {
                return Err(Error::failed(format!(
                    "{name} is already {}, which cannot be changed",
                    csr.condition_summary()
                )));
            }
        }
        let checklist = Checklist::of(csr, facts);
        let verdict = checklist.verdict();
        if choices.len() == 1 || verdict != Verdict::Verified {
            plan.notes.extend((choices.len() > 1).then(|| Line::field("Request", name)));
            plan.notes.extend(identity_lines(csr));
            plan.notes.push(Line::field("Verdict", Line::state(verdict.tone(), verdict)));
            plan.notes.extend(checklist.objections().map(Check::line));
        }
        let message = format!("Decided with upkeel, whose verdict was {verdict}");
        let op = Op::Decide {
            csr: Pinned::by_version(&CSR, &csr.metadata),
            signer: csr.spec.signer_name.to_string(),
            decision,
            message,
        };
        let mut step = Step { chain, ..Step::new(format!("{verb} {name}, {}", purpose(csr)), op) };
        if decision == Decision::Approve {
            weigh_approval(&mut plan, name, &checklist, force)?;
            step.guards.extend(guard(csr, facts));
            waits.extend(signing(csr).map(|wait| Step { chain, ..wait }));
        }
        plan.steps.push(step);
    }
    plan.steps.extend(waits);
    Ok(plan)
}

fn find<'a>(choice: &CsrChoice, csrs: &'a Source<Csr>) -> Result<&'a Csr> {
    let name = &choice.name;
    match csrs.find("", name) {
        Lookup::Found(csr) if choice.uid.as_ref().is_none_or(|uid| *uid == csr.metadata.uid) => Ok(csr),
        Lookup::Found(_) => Err(Error::failed(format!(
            "{name} was deleted and created again since it was reviewed, so nothing was written"
        ))
        .remedy("It is a different request now: review it again.")),
        Lookup::Absent => Err(Error::failed(format!("there is no CSR {name}"))
            .remedy("`upkeel get csr` lists the current ones.")),
        Lookup::Unknown => Err(unknown(csrs)),
    }
}

pub fn unknown(csrs: &Source<Csr>) -> Error {
    match csrs.state() {
        state if state.is_known() => Error::cannot_tell("a CSR cannot be read"),
        state => {
            Error::cannot_tell(format!("the list of CSRs is {} {}", state.name(), state.reason()).trim_end())
        }
    }
}

fn weigh_approval(plan: &mut Plan, name: &str, checklist: &Checklist, force: bool) -> Result<()> {
    let (verdict, reasons) = (checklist.verdict(), checklist.reasons());
    if verdict == Verdict::Refuse && !force {
        return Err(Error::failed(format!(
            "the verdict on {name} is refuse, so nothing was approved:\n  {}",
            reasons.join("\n  ")
        ))
        .remedy("Deny it, or add --force if you are certain."));
    }
    if verdict != Verdict::Verified {
        plan.basis.push(format!("{name} {verdict} {reasons:?}"));
    }
    if verdict == Verdict::Refuse || checklist.may_take_over {
        plan.confirmation = Confirmation::TypeName(match &plan.confirmation {
            Confirmation::TypeName(earlier) => format!("{earlier} {name}"),
            Confirmation::Key => name.to_owned(),
        });
    }
    if checklist.may_take_over {
        plan.notes.push(Line::check(
            Tone::Warn,
            "Whoever asked gets that node's identity. Go on only if you know that it was the node.",
        ));
    }
    Ok(())
}

fn purpose(csr: &Csr) -> String {
    match (csr.node(), &csr.spec.signer_name) {
        (Some(node), Signer::KubeletServing) => {
            format!("the serving certificate of {node} for {}", list(csr.spec.request.alternative_names(), 8))
        }
        (Some(node), _) => format!("the client certificate of {node}"),
        (None, _) => format!("a certificate for {}", csr.spec.request.common_name()),
    }
}

/// The verdict came from cached Nodes, so the engine checks the live one just before it writes.
fn guard(csr: &Csr, facts: &Facts) -> Option<Guard> {
    let name = csr.node()?;
    let Some(node) = facts.nodes.get(name) else {
        return facts.are_nodes_complete.then(|| Guard::Absent { object: NODE.named(name) });
    };
    let object = Pinned { object: NODE.named(name), uid: node.uid.clone(), resource_version: None };
    let value = json!(Some(&node.addresses).filter(|addresses| !addresses.is_empty()));
    Some(Guard::Field { object, path: FieldPath::new(&["status", "addresses"]), value })
}

/// Nothing is known of when, or whether, a third party's signer acts.
fn signing(csr: &Csr) -> Option<Step> {
    let goal = Goal::Issued { csr: Pinned::by_uid(&CSR, &csr.metadata) };
    let wait =
        Step::wait(format!("Wait for the signer to issue {}", csr.metadata.name), goal, SIGNING_SECONDS);
    (!matches!(csr.spec.signer_name, Signer::Other(_))).then_some(wait)
}
