//! One file of objects, read whole or not at all.

use serde_json::Value;

use super::files::Limits;
use super::store::Found;
use super::terminal::{self, Chatter};
use crate::client::kube::aggregated_group;
use crate::model::capture::{METADATA_MARK, PART_MARK};
use crate::model::input::yaml::dump::{self, Document};
use crate::model::input::yaml::{self, Problem};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::world::object::Kind;

/// Roughly what an object costs besides its text.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub struct Dump {
    pub lists: Vec<List>,
    /// Objects that are documents of their own.
    pub loose: Vec<Found>,
    /// Newer versions of `oc adm inspect` save the API's discovery documents.
    pub served: Vec<ApiResource>,
    pub chatter: Chatter,
    /// Roughly the bytes that its objects take, or would take.
    pub weight: usize,
    flaw: Option<&'static str>,
}

pub struct List {
    /// What a `SecretList` holds, even if it is empty. A plain `List` does not say.
    pub kind: Option<Kind>,
    pub objects: Vec<Found>,
    /// One page of a longer list, or a snapshot's selection.
    pub is_partial: bool,
    /// The API's own lists say when they were made. `kubectl` leaves that out.
    pub resource_version: Option<u64>,
}

impl Dump {
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = yaml::decode(file, bytes)?;
        let (text, chatter) = terminal::clean(file, &text);
        let mut dump: Self = dump::read(file, &text)?;
        dump.weight += chatter.notes.len() * 2 * OVERHEAD;
        // A list that failed on a later page is printed as far as it came.
        let has_failed = chatter.refusals.iter().any(|refusal| refusal.resource.is_empty());
        dump.lists.iter_mut().for_each(|list| list.is_partial |= has_failed);
        dump.flaw.map_or(Ok(Self { chatter, ..dump }), |flaw| Err(Problem::in_file(file, flaw)))
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.loose.is_empty() && self.served.is_empty()
    }

    fn add(&mut self, Document { items, fields }: Document<Item>) -> Result<(), &'static str> {
        match items {
            Some(items) => return self.add_list(items, &fields),
            // Go writes an empty list as `null`.
            None if fields.get("items").is_some_and(Value::is_null) => {
                return self.add_list(Vec::new(), &fields);
            }
            None => {}
        }
        let object = Found::new(fields).filter(|it| it.kind.is_some());
        self.weight += object.as_ref().map_or(0, weight);
        self.loose.extend(object);
        Ok(())
    }

    fn add_list(&mut self, all: Vec<Item>, fields: &Value) -> Result<(), &'static str> {
        let (mut items, mut served, mut has_odd_item) = (Vec::new(), Vec::new(), false);
        for item in all {
            match item {
                Item::Object(object) => items.push(object),
                Item::Group(resources) => served.extend(resources),
                Item::Odd => has_odd_item = true,
            }
        }
        self.weight += (served.len() + 1) * OVERHEAD + items.iter().map(weight).sum::<usize>();
        let (api_version, item_kind) = match (fields["apiVersion"].as_str(), fields["kind"].as_str()) {
            (_, Some("APIGroupDiscoveryList")) => {
                self.served.extend(served);
                return Ok(());
            }
            (version, Some(kind)) if kind.ends_with("List") => {
                (version.unwrap_or("v1"), &kind[..kind.len() - 4])
            }
            // kubectl writes `kind` after the items.
            (Some(_), _) => return Err("the list ends too early"),
            (None, _) if items.iter().all(|item| item.kind.is_none()) => return Ok(()),
            (None, _) => ("v1", ""),
        };
        let typed = |object: Found| match object.kind {
            Some(_) => Some(object),
            None => object.typed(api_version, item_kind).filter(|object| object.kind.is_some()),
        };
        let objects: Option<Vec<_>> = items.into_iter().map(typed).collect();
        let mut objects =
            objects.filter(|_| !has_odd_item).ok_or("an item of the list has no kind or no name")?;
        objects.iter_mut().for_each(|object| object.stored.is_metadata_only = fields[METADATA_MARK] == true);
        let has_more = fields["metadata"]["continue"].as_str().is_some_and(|token| !token.is_empty());
        self.lists.push(List {
            kind: (!item_kind.is_empty()).then(|| Kind::of(api_version, item_kind)),
            objects,
            resource_version: fields["metadata"]["resourceVersion"].as_str().and_then(|it| it.parse().ok()),
            is_partial: has_more || !fields[PART_MARK].is_null(),
        });
        Ok(())
    }
}

fn weight(object: &Found) -> usize {
    object.stored.json.len() + OVERHEAD
}

/// Past the limit, which refuses the files anyway, nothing more is kept.
impl Extend<Document<Item>> for Dump {
    fn extend<I: IntoIterator<Item = Document<Item>>>(&mut self, documents: I) {
        for document in documents {
            if self.flaw.is_none() && self.weight <= Limits::STATED.objects {
                self.flaw = self.add(document).err();
            }
        }
    }
}

enum Item {
    Object(Found),
    /// Of a discovery document.
    Group(Vec<ApiResource>),
    Odd,
}

impl From<Value> for Item {
    fn from(item: Value) -> Self {
        if item["kind"].is_null() && item["versions"].is_array() {
            return Self::Group(aggregated_group(&item));
        }
        Found::new(item).map_or(Self::Odd, Self::Object)
    }
}
