//! What holds for an object of any kind: its row, its description, its relations and the plans that change it.

pub mod allocation;
pub mod describe;
mod plans;
pub mod relations;
pub mod rows;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::{Domain, Report};
use crate::model::findings::pane::Pane;
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::rule::Area;
use crate::model::text::error::Result;
use crate::model::world::context::Context;

pub struct Resources;

impl Domain for Resources {
    fn areas(&self) -> &'static [Area] {
        &[Area::Cluster]
    }

    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, _: &Context) -> Report {
        Report::default()
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        Some(Ok(match request {
            Request::Edit { object, changes, hidden } => plans::edit(object, changes, hidden.as_ref()),
            Request::Delete(object, remaker) => plans::delete(object, remaker.as_ref()),
            Request::Restart(workload) => plans::restart(workload, cx.now),
            Request::Scale { object, from, to } => plans::scale(object, *from, *to),
            _ => return None,
        }))
    }
}

fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

fn items<'a>(object: &'a Value, pointer: &str) -> &'a [Value] {
    object.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
