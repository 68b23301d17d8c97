//! Reads the server's Table format. A watch sends each change as a table of one row.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::model::world::feed::{Decoded, Item, Query, Watch};
use crate::model::world::listing::{Listed, Listing, printer};
use crate::model::world::object::{Bare, Meta};

/// A server that has no table for the kind sends the objects.
pub const ACCEPT: &str = "application/json;as=Table;g=meta.k8s.io;v=v1,application/json";

#[derive(Deserialize)]
struct TableOrRow {
    rows: Option<Vec<TableOrRow>>,
    cells: Option<Vec<Value>>,
    object: Option<Bare>,
}

/// The source's items are [`Listed`], and one `Vec<Heading>`.
pub fn watch(listing: &Listing) -> Watch {
    let Listing { kind, namespace, labels, fields } = listing.clone();
    let query = Query { namespace, labels, fields, as_table: true, ..Query::all(kind) };
    Watch { query, decode: |json| decode(json, Timestamp::now()) }
}

/// The ages in a row count from `received`.
pub fn decode(json: &str, received: Timestamp) -> serde_json::Result<Decoded> {
    let mut read: TableOrRow = serde_json::from_str(json)?;
    let row = read.rows.take().and_then(|mut rows| rows.pop()).unwrap_or(read);
    let (bare, cells, printed_as) = match row.cells.zip(row.object) {
        Some((cells, object)) => (object, cells.into_iter().map(text).collect(), None),
        None => {
            let object: Value = serde_json::from_str(json)?;
            let field = |name: &str| object[name].as_str().unwrap_or_default();
            let columns = printer::columns(field("apiVersion"), field("kind"));
            let cells = columns.iter().map(|column| (column.cell)(&object)).collect();
            (Bare::deserialize(object)?, cells, Some(columns))
        }
    };
    let metadata = Meta { annotations: Default::default(), ..bare.metadata };
    let (key, resource_version) = (metadata.key(), metadata.resource_version.clone());
    let item = Item::new(Listed { metadata, cells, printed_as, received });
    Ok(Decoded { key, resource_version, item })
}

fn text(cell: Value) -> String {
    match cell {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
