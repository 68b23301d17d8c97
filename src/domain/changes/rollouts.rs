//! A workload's rollouts, from the differences between its revisions.

use super::{MOMENT, change};
use crate::model::findings::change::Change;
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::records::Revision;
use crate::model::text::list;
use crate::model::world::object::{ObjectRef, With};

/// An edit of the workload at the time of a rollout is that rollout, and tells who made it.
pub fn of(workload: &ObjectRef, mut revisions: Vec<&With<Revision>>, mut edits: Vec<Change>) -> Vec<Change> {
    revisions.sort_by_key(|it| (it.metadata.created, it.fields.number));
    let (mut rollouts, mut earlier) = (Vec::new(), None);
    for With { metadata, fields } in revisions.iter().copied() {
        let summary = summary(earlier.replace(fields), fields);
        rollouts.extend(metadata.created.map(|time| change(time, workload, summary)));
    }
    // A rollback makes no revision, but gives an old one the highest number.
    revisions.sort_by_key(|it| it.fields.number);
    if let [.., replaced, current] = revisions[..]
        && current.metadata.created < replaced.metadata.created
    {
        // A ReplicaSet is written whenever it is scaled, and the replaced one was last scaled then.
        let witness = if workload.kind == DEPLOYMENT { replaced } else { current };
        let summary = format!("rolled back, {}", summary(Some(&replaced.fields), &current.fields));
        rollouts.extend(witness.fields.written.map(|time| change(time, workload, summary)));
    }
    for rollout in &mut rollouts {
        let time = rollout.time;
        let own = edits.extract_if(.., |edit| edit.time.duration_since(time).abs() <= MOMENT);
        rollout.by = own.filter_map(|edit| Some((edit.time, edit.by?))).min().map(|(_, by)| by);
    }
    rollouts.append(&mut edits);
    rollouts
}

fn summary(old: Option<&Revision>, new: &Revision) -> String {
    let Some(old) = old else {
        return format!("rolled out {}", list(new.images.iter().map(|(_, image)| short(image)), 2));
    };
    let replaced = |(container, image): &(String, String)| {
        let before = old.images.iter().find(|(name, _)| name == container).map(|(_, image)| image);
        let place = if new.images.len() > 1 { format!(" in {container}") } else { String::new() };
        let Some(before) = before else { return Some(format!("new container {container}")) };
        let (from, to) = (short(before), short(image));
        (before != image).then(|| match (parts(from), parts(to)) {
            ((same, Some(from)), (name, Some(to))) if same == name => format!("image {from} → {to}{place}"),
            _ => format!("image {from} → {to}{place}"),
        })
    };
    match list(new.images.iter().filter_map(replaced), 3) {
        images if !images.is_empty() => images,
        _ if new.restarted > old.restarted => "restarted".to_owned(),
        _ => "new pod template, same images".to_owned(),
    }
}

/// With only the start of its digest.
fn short(image: &str) -> &str {
    const DIGEST: &str = "@sha256:";
    image.find(DIGEST).and_then(|at| image.get(..at + DIGEST.len() + 12)).unwrap_or(image)
}

/// Its repository, and its tag or digest. A registry's port is no tag.
fn parts(image: &str) -> (&str, Option<&str>) {
    let name = image.rfind('/').map_or(0, |slash| slash + 1);
    match image[name..].find([':', '@']) {
        Some(at) => (&image[..name + at], Some(&image[name + at + 1..])),
        None => (image, None),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn revision(number: u64, image: &str, created: &str, written: &str) -> With<Revision> {
        let at = |time| Value::from(format!("2026-03-01T{time}:00Z"));
        let object = json!({"revision": number,
            "metadata": {"creationTimestamp": at(created), "managedFields": [{"time": at(written)}]},
            "data": {"spec": {"template": {"spec": {"containers": [{"name": "db", "image": image}]}}}}});
        serde_json::from_value(object).unwrap()
    }

    #[test]
    fn a_revision_that_is_used_again_is_a_rollback() {
        let revisions = [
            revision(2, "registry:5000/db:2", "10:00", "10:00"),
            revision(4, "registry:5000/db:1", "09:00", "11:30"),
            revision(3, "registry:5000/other", "11:00", "11:00"),
        ];
        let workload = crate::model::objects::k8s::STATEFUL_SET.at("shop", "db");
        let changes = of(&workload, revisions.iter().collect(), Vec::new());
        let said: Vec<_> =
            changes.iter().map(|it| format!("{} {}", it.time.strftime("%R"), it.summary)).collect();
        assert_eq!(
            said,
            [
                "09:00 rolled out registry:5000/db:1",
                "10:00 image 1 → 2",
                "11:00 image registry:5000/db:2 → registry:5000/other",
                "11:30 rolled back, image registry:5000/other → registry:5000/db:1",
            ]
        );
    }
}
