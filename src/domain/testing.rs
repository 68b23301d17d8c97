//! A cluster made of JSON values, which serves a domain whatever it reads.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Domain, Report};
use crate::model::input::options::Options;
use crate::model::input::selector::Selector;
use crate::model::objects::crossplane;
use crate::model::objects::k8s::discovery::{self, ApiResource};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::text::error::Result;
use crate::model::world::context::Context;
use crate::model::world::feed::{Feed, Query, Watch};
use crate::model::world::object::{Key, Kind};
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

pub const NOW: &str = "2026-03-01T12:00:00Z";

#[derive(Clone)]
pub struct World {
    pub objects: Vec<Value>,
    /// Kinds that objects have are served without being listed here.
    pub resources: Vec<ApiResource>,
    pub options: Options,
    pub target: Target,
    pub now: Timestamp,
    /// Sources that are set by hand. Other external sources are not installed.
    pub fixed: Snapshot,
}

impl World {
    pub fn new(objects: impl IntoIterator<Item = Value>) -> Self {
        let server = "https://api.cluster-a.example.com:6443".to_owned();
        Self {
            objects: objects.into_iter().collect(),
            resources: Vec::new(),
            options: Options::default(),
            target: Target { context: "cluster-a".to_owned(), server, user: "kube:admin".to_owned() },
            now: NOW.parse().unwrap(),
            fixed: Snapshot::default(),
        }
    }

    pub fn from_yaml(documents: &str) -> Self {
        Self::new(serde_saphyr::from_multiple::<Value>(documents).unwrap())
    }

    pub fn with_state(mut self, source: &str, state: SourceState) -> Self {
        self.fixed.set_state(source, state);
        self
    }

    pub fn forbidding(self, source: &str) -> Self {
        self.with_state(source, SourceState::Forbidden { reason: format!("needs list on {source}") })
    }

    pub fn with_items<T: PartialEq + Send + Sync + 'static>(
        mut self,
        feed: &Feed<T>,
        items: impl IntoIterator<Item = (Key, T)>,
    ) -> Self {
        self.fixed.fill(feed, items);
        self
    }

    pub fn analyse(&self, domain: &mut dyn Domain) -> Report {
        self.settle(|cx| domain.analyse(cx)).0
    }

    pub fn plan(&self, domain: &mut dyn Domain, request: &Request) -> Result<Plan> {
        let analyse_and_plan = |cx: &Context| {
            domain.analyse(cx);
            domain.plan(request, cx)
        };
        self.settle(analyse_and_plan).0.expect("the domain takes this request")
    }

    /// Runs `rule` until it reads nothing new, as the collector would.
    pub fn settle<T>(&self, mut rule: impl FnMut(&Context) -> T) -> (T, Snapshot) {
        let mut snapshot = self.fixed.clone();
        let resources = self.served();
        if snapshot.data(&discovery::feed().name).is_none() {
            snapshot.fill(
                &discovery::feed(),
                resources.iter().map(|resource| (resource.key(), resource.clone())),
            );
        }
        loop {
            let cx = Context::new(&snapshot, &self.options, &self.target, self.now);
            let result = rule(&cx);
            let mut missing = cx.into_inputs().reads;
            missing.retain(|name, _| snapshot.data(name).is_none());
            if missing.is_empty() {
                return (result, snapshot);
            }
            for (name, read) in missing {
                // The viewer role would lack a kind that is written into a feed and not declared.
                let is_of_a_tree = |kind: &Kind| name.starts_with(&*crossplane::feed(kind).name);
                if let Some(kind) =
                    read.watch.as_ref().map(|it| &it.query.kind).filter(|it| !is_of_a_tree(it))
                {
                    assert!(inventory::iter::<Kind>().any(|it| it == kind), "declare {kind} with kinds!");
                }
                let is_served = |kind: &Kind| {
                    ApiResource::built_in(kind).is_some()
                        || resources.iter().any(|served| served.kind == *kind)
                };
                match read.watch.filter(|watch| is_served(&watch.query.kind)) {
                    Some(watch) => self.serve(&mut snapshot, &name, &watch),
                    None => drop(snapshot.set_state(&name, SourceState::not_installed())),
                }
            }
        }
    }

    fn served(&self) -> Vec<ApiResource> {
        let implied = self.objects.iter().map(|object| {
            let kind = kind_of(object);
            let plural = format!("{}s", kind.kind.to_lowercase());
            ApiResource::new(kind, "v1", plural, object["metadata"]["namespace"].is_string())
        });
        implied.chain(self.resources.iter().cloned()).collect()
    }

    fn serve(&self, snapshot: &mut Snapshot, name: &str, watch: &Watch) {
        snapshot.edit(name, |data| {
            data.state = SourceState::Live;
            for object in self.objects.iter().filter(|object| selects(&watch.query, object)) {
                let decoded = (watch.decode)(&with_identity(object).to_string()).unwrap();
                data.items.insert(decoded.key, decoded.item);
            }
        });
    }
}

fn kind_of(object: &Value) -> Kind {
    Kind::of(object["apiVersion"].as_str().unwrap(), object["kind"].as_str().unwrap())
}

fn with_identity(object: &Value) -> Value {
    let mut object = object.clone();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let key = Key::new(&text(&object["metadata"]["namespace"]), &text(&object["metadata"]["name"]));
    let uid = format!("uid-{}-{key}", text(&object["kind"]));
    let metadata = object["metadata"].as_object_mut().unwrap();
    metadata.entry("uid").or_insert(json!(uid));
    metadata.entry("resourceVersion").or_insert(json!("1"));
    object
}

fn selects(query: &Query, object: &Value) -> bool {
    let [labels, fields] = [&query.labels, &query.fields].map(|it| it.as_deref().unwrap_or_default());
    kind_of(object) == query.kind
        && query.namespace.as_ref().is_none_or(|namespace| object["metadata"]["namespace"] == **namespace)
        && Selector::parse(labels, fields).unwrap().matches(object)
}

pub fn with(mut object: Value, pointer: &str, value: Value) -> Value {
    *object.pointer_mut(pointer).unwrap() = value;
    object
}

pub fn event(about: &Value, kind: &str, message: &str) -> Value {
    let (name, namespace) = (&about["metadata"]["name"], &about["metadata"]["namespace"]);
    json!({"apiVersion": "v1", "kind": "Event", "metadata": {"name": kind, "namespace": namespace}, "type": kind,
        "involvedObject": {"kind": about["kind"], "name": name, "namespace": namespace, "uid": null}, "message": message})
}
