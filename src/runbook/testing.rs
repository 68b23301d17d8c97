//! Runs a runbook's rules against objects in memory.

use serde_json::Value;

use super::system::{Seen, System};
use crate::domain::testing::World;
use crate::model::input::yaml::{self, Document};
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::manifest::reference;
use crate::model::text::error::Result;

pub fn documents(text: &str) -> Vec<Document> {
    yaml::read("in.yaml", text.as_bytes()).unwrap()
}

/// `outside` answers first. After it objects come from the world, every right is granted, and all else is absent.
pub fn see<T>(
    world: &World,
    outside: impl Fn(&Inquiry) -> Option<Result<Value>>,
    rule: impl Fn(&System) -> T,
) -> T {
    let mut seen = Seen::default();
    let settled = world.settle(|cx| {
        loop {
            let system = System::new(cx, &seen, &[]);
            let answer = rule(&system);
            let wanted = system.into_wanted();
            if wanted.is_empty() {
                return answer;
            }
            for inquiry in wanted {
                let answer = outside(&inquiry).unwrap_or_else(|| Ok(in_world(world, &inquiry)));
                seen.0.push((inquiry, answer));
            }
        }
    });
    settled.0
}

fn in_world(world: &World, inquiry: &Inquiry) -> Value {
    let mut objects = world.objects.iter();
    match inquiry {
        Inquiry::Object(wanted) => objects.find(|object| reference(object) == *wanted).cloned().into(),
        Inquiry::Served(kind) => {
            let listed = world.resources.iter().any(|resource| resource.kind == *kind);
            (listed || objects.any(|object| reference(object).kind == *kind)).into()
        }
        Inquiry::List { kind, namespace, labels, .. } => {
            let selected = |object: &&Value| {
                let has = &object["metadata"]["labels"];
                let mut terms = labels.split(',').filter(|term| !term.is_empty());
                reference(object).kind == *kind
                    && (namespace.is_empty() || object["metadata"]["namespace"] == **namespace)
                    && terms.all(|term| {
                        term.split_once('=').map_or(has[term].is_string(), |(key, value)| has[key] == value)
                    })
            };
            objects.filter(selected).cloned().collect()
        }
        Inquiry::Right { .. } => true.into(),
        _ => Value::Null,
    }
}
