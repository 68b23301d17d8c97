//! Runs a runbook's rules against objects in memory.

use serde_json::Value;

use super::scene::{Scene, Seen};
use crate::domain::testing::World;
use crate::model::error::Result;
use crate::model::look::Look;
use crate::model::manifest::reference;
use crate::model::yaml::{self, Document};

pub fn documents(text: &str) -> Vec<Document> {
    yaml::read("in.yaml", text.as_bytes()).unwrap()
}

/// `outside` answers first. After it objects come from the world, every right is granted, and all else is absent.
pub fn see<T>(
    world: &World,
    outside: impl Fn(&Look) -> Option<Result<Value>>,
    rule: impl Fn(&Scene) -> T,
) -> T {
    let mut seen = Seen::default();
    let settled = world.settle(|cx| {
        loop {
            let scene = Scene::new(cx, &seen, &[]);
            let answer = rule(&scene);
            let wanted = scene.into_wanted();
            if wanted.is_empty() {
                return answer;
            }
            for look in wanted {
                let answer = outside(&look).unwrap_or_else(|| Ok(in_world(world, &look)));
                seen.0.push((look, answer));
            }
        }
    });
    settled.0
}

fn in_world(world: &World, look: &Look) -> Value {
    let mut objects = world.objects.iter();
    match look {
        Look::Object(wanted) => objects.find(|object| reference(object) == *wanted).cloned().into(),
        Look::Served(kind) => {
            let listed = world.resources.iter().any(|resource| resource.kind == *kind);
            (listed || objects.any(|object| reference(object).kind == *kind)).into()
        }
        Look::List { kind, namespace, labels, .. } => {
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
        Look::Right { .. } => true.into(),
        _ => Value::Null,
    }
}
