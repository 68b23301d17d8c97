//! One file of objects, read whole or not at all.

use serde_json::Value;

use super::shelf::Found;
use super::terminal::{self, Chatter};
use crate::client::kube::aggregated_group;
use crate::model::capture::{METADATA_MARK, PART_MARK};
use crate::model::object::Kind;
use crate::model::objects::discovery::ApiResource;
use crate::model::yaml::dump::{self, Part};
use crate::model::yaml::{self, Problem};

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
    /// Objects stop being kept once their weight is past `room`.
    pub fn read(file: &str, bytes: &[u8], room: usize) -> Result<Self, Problem> {
        let (mut reader, mut flaw) = (Reader { room, ..Reader::default() }, None);
        let text = yaml::decode(file, bytes)?;
        let (text, chatter) = terminal::clean(file, &text);
        dump::read(file, &text, &mut |part| flaw = flaw.or(reader.take(part).err()))?;
        reader.dump.weight += chatter.notes.len() * 2 * OVERHEAD;
        // A list that failed on a later page is printed as far as it came.
        let has_failed = chatter.refusals.iter().any(|refusal| refusal.resource.is_empty());
        reader.dump.lists.iter_mut().for_each(|list| list.is_partial |= has_failed);
        reader.dump.chatter = chatter;
        flaw.map_or(Ok(reader.dump), |flaw| Err(Problem::in_file(file, flaw)))
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.loose.is_empty() && self.served.is_empty()
    }
}

#[derive(Default)]
struct Reader {
    dump: Dump,
    items: Vec<Found>,
    served: Vec<ApiResource>,
    has_odd_item: bool,
    room: usize,
}

impl Reader {
    fn take(&mut self, part: Part) -> Result<(), &'static str> {
        match part {
            _ if self.dump.weight > self.room => {}
            Part::Item(group) if group["kind"].is_null() && group["versions"].is_array() => {
                let resources = aggregated_group(&group);
                self.dump.weight += resources.len() * OVERHEAD;
                self.served.extend(resources);
            }
            Part::Item(item) => match self.weighed(item) {
                Some(object) => self.items.push(object),
                None => self.has_odd_item = true,
            },
            Part::List(fields) => return self.end_list(&fields),
            // Go writes an empty list as `null`.
            Part::Other(fields) if fields.get("items").is_some_and(Value::is_null) => {
                return self.end_list(&fields);
            }
            Part::Other(document) => {
                let object = self.weighed(document).filter(|it| it.kind.is_some());
                self.dump.loose.extend(object);
            }
        }
        Ok(())
    }

    fn weighed(&mut self, object: Value) -> Option<Found> {
        Found::new(object).inspect(|found| self.dump.weight += found.stored.json.len() + OVERHEAD)
    }

    fn end_list(&mut self, fields: &Value) -> Result<(), &'static str> {
        let (items, served) = (std::mem::take(&mut self.items), std::mem::take(&mut self.served));
        let has_odd_item = std::mem::take(&mut self.has_odd_item);
        let (api_version, item_kind) = match (fields["apiVersion"].as_str(), fields["kind"].as_str()) {
            (_, Some("APIGroupDiscoveryList")) => {
                self.dump.served.extend(served);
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
        self.dump.weight += OVERHEAD;
        self.dump.lists.push(List {
            kind: (!item_kind.is_empty()).then(|| Kind::of(api_version, item_kind)),
            objects,
            resource_version: fields["metadata"]["resourceVersion"].as_str().and_then(|it| it.parse().ok()),
            is_partial: has_more || !fields[PART_MARK].is_null(),
        });
        Ok(())
    }
}
