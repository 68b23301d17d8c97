//! The steps that runbooks are written in.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::system::System;
use crate::model::plans::command::Command;
use crate::model::plans::manifest::{Manifest, created_by, reference};
use crate::model::plans::op::install::{Effect, InstallOp};
use crate::model::plans::op::{Goal, Op, Step};
use crate::model::text::Line;
use crate::model::text::error::Result;
use crate::model::text::hidden::Hidden;
use crate::model::world::object::ObjectRef;

pub use crate::model::objects::k8s::NAMESPACE;
use crate::model::plans::manifest::pinned;
use crate::model::plans::op::Change;

fn write(verb: &str, object: Value, create_only: bool) -> Step {
    let manifest = Manifest::new(object);
    let summary = format!("{verb} {}", manifest.reference());
    Step::new(
        summary,
        Op::Install(InstallOp::Apply {
            manifest,
            create_only,
            irreversible: false,
            owner: String::new(),
            before: None,
        }),
    )
}

/// Makes the object as given. A kind that an earlier step installs is waited for.
pub fn apply(object: Value) -> Step {
    write("Apply", object, false)
}

/// Creates the object unless one of its name exists.
pub fn create(object: Value) -> Step {
    write("Create", object, true)
}

/// Marks an apply whose consequences last, whatever becomes of the object.
pub fn irreversible(mut step: Step) -> Step {
    if let Op::Install(InstallOp::Apply { irreversible, .. }) = &mut step.op {
        *irreversible = true;
    }
    step
}

pub fn namespace(name: &str) -> Step {
    create(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}))
}

/// The engine cannot tell whether a command is needed: leave the step out, or set its `unless`.
pub fn run(summary: impl Into<String>, command: Command) -> Step {
    Step::new(summary, Op::Install(InstallOp::Run { command }))
}

pub fn write_file(summary: impl Into<String>, path: &Path, content: Hidden) -> Step {
    Step::new(summary, Op::Install(InstallOp::WriteFile { path: path.to_owned(), content }))
}

pub fn remove_files(summary: impl Into<String>, paths: Vec<PathBuf>) -> Step {
    Step::new(summary, Op::Install(InstallOp::RemoveFiles { paths }))
}

/// A place in the plan for steps and waits that [`super::Job::next`] works out when their time has come.
/// The outline tells the user what they will be.
pub fn phase(summary: impl Into<String>, name: &str, effect: Effect, outline: Vec<Line>) -> Step {
    Step::new(summary, Op::Install(InstallOp::Phase { name: name.to_owned(), effect, outline }))
}

pub fn patch(summary: impl Into<String>, live: &Value, changes: Vec<Change>) -> Step {
    Step::new(summary, Op::Patch { object: pinned(live), changes })
}

/// Sets one field.
pub fn set(summary: impl Into<String>, live: &Value, path: &[&str], to: impl Into<Value>) -> Step {
    patch(summary, live, vec![Change::of(live, path, to)])
}

pub fn delete_and_wait(live: &Value, seconds: u64) -> [Step; 2] {
    [delete(live), wait_gone(reference(live), seconds)]
}

/// A phase that changes nothing.
pub fn wait_phase(summary: impl Into<String>, name: &str) -> Step {
    phase(summary, name, Effect::Waits, Vec::new())
}

pub fn delete(live: &Value) -> Step {
    Step::new(format!("Delete {}", reference(live)), Op::Delete { object: pinned(live) })
}

/// Deletes the object only if the install of this name created it.
pub fn delete_created(system: &System, owner: &str, object: &ObjectRef) -> Result<Option<Step>> {
    Ok(system.object(object)?.filter(|live| created_by(live) == Some(owner)).map(delete))
}

pub fn wait_gone(object: ObjectRef, seconds: u64) -> Step {
    Step::wait(format!("Wait until {object} is gone"), Goal::Gone { object }, seconds)
}

/// Until the object exists and this condition of it is True.
pub fn wait_for(object: ObjectRef, condition: &str, seconds: u64) -> Step {
    let summary = format!("Wait until {object} is {condition}");
    Step::wait(summary, Goal::Condition { object, condition: condition.to_owned() }, seconds)
}
