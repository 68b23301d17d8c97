//! Removes a webhook configuration or an APIService whose Service is gone, and keeps a copy for an undo.

use serde_json::Value;

use crate::domain::Fault;
use crate::domain::cluster::objects::Objects;
use crate::model::findings::finding::Finding;
use crate::model::objects::k8s::API_SERVICE;
use crate::model::plans::manifest::Manifest;
use crate::model::plans::op::{Goal, Guard, Op, Step};
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::text::{Line, Tone, list};
use crate::model::world::feed::Feed;
use crate::model::world::mask::holds_a_document;
use crate::model::world::object::{ObjectRef, Pinned, With};
use crate::model::world::source::Lookup;

const DELETION_SECONDS: u64 = 60;

/// The object as the journal may hold it.
struct Kept {
    /// `None` if it has a hidden part outside its annotations, so that it could not be put back.
    manifest: Option<Value>,
    /// Annotations that may hold a secret.
    left_out: Vec<String>,
}

impl From<&Value> for Kept {
    fn from(live: &Value) -> Self {
        let whole = Manifest::new(live.clone());
        let (mut real, shown, mut left_out) = (whole.expose().clone(), whole.shown(), Vec::new());
        if let Some(Value::Object(annotations)) = real.pointer_mut("/metadata/annotations") {
            annotations.retain(|key, value| {
                let is_plain = shown["metadata"]["annotations"][key] == *value;
                // A tool's own copy of the object is no loss worth telling.
                if !is_plain && !value.as_str().is_some_and(holds_a_document) {
                    left_out.push(key.clone());
                }
                is_plain
            });
        }
        Self { manifest: (Manifest::new(real.clone()).shown() == real).then_some(real), left_out }
    }
}

/// `services` are all that the finding's cause calls.
pub fn offer(objects: &Objects, finding: Finding, services: Vec<ObjectRef>) -> Fault {
    match plan(objects, &finding.cause, services) {
        Some(plan) => Fault::fixed(finding, plan),
        None => finding.into(),
    }
}

fn plan(objects: &Objects, object: &ObjectRef, mut services: Vec<ObjectRef>) -> Option<Plan> {
    let is_gone =
        |it: &ObjectRef| matches!(objects.services.find(&it.key().namespace, &it.name), Lookup::Absent);
    (!services.is_empty() && services.iter().all(is_gone)).then_some(())?;
    services.dedup();
    let (kind, name) = (&object.kind, &object.name);
    let feed = Feed::<With<Kept>>::watch(format!("leftover-{}", kind.kind.to_lowercase()), kind.clone());
    let source = objects.cx.hint(&feed.only(name));
    let With { metadata, fields } =
        source.find("", name).found().filter(|it| it.metadata.deleted.is_none())?;
    // The items of a list do not say what they are.
    let mut manifest = fields.manifest.clone()?;
    manifest["apiVersion"] = format!("{}/v1", kind.group).into();
    manifest["kind"] = kind.kind.to_string().into();

    let harm = match *kind == API_SERVICE {
        true => {
            "This switches an API off: its kinds are no longer served, and namespaces are deleted without it."
        }
        false => "This switches a policy off: the writes that it checked or changed then pass as they are.",
    };
    let undo = match list(&fields.left_out, 4).as_str() {
        "" => "`upkeel undo` puts it back.".to_owned(),
        keys => format!("`upkeel undo` puts it back, but for the annotations {keys}."),
    };
    let (title, pinned) = (format!("Remove {object}"), Pinned::by_version(kind, metadata));
    let guards = services.into_iter().map(|object| Guard::Absent { object }).collect();
    let steps = vec![
        Step { guards, ..Step::new(&title, Op::Delete { object: pinned.clone() }) },
        Step::wait("Wait until it is gone", Goal::Deleted { object: pinned }, DELETION_SECONDS),
    ];
    Some(Plan {
        notes: vec![Line::check(Tone::Warn, harm), undo.into()],
        confirmation: Confirmation::TypeName(name.clone()),
        kept: vec![Manifest::new(manifest)],
        ..Plan::new(title, steps)
    })
}
