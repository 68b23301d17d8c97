//! The row that Crossplane's own Deployments and its packages fold under.

use std::sync::Arc;

use serde_json::Value;

use crate::domain::crossplane::Analysis;
use crate::domain::crossplane::forest::Node;
use crate::model::table::tree::Branch;
use crate::model::table::{Cell, Entry};
use crate::model::text::{Line, Tone, list};

#[derive(Debug)]
pub struct SystemRow(pub Arc<Analysis>);

impl SystemRow {
    fn troubled(&self) -> Vec<&Node> {
        let troubled = self.0.forest.system.iter().filter(|&&at| self.0.has_trouble[at]);
        troubled.map(|&at| &self.0.forest.nodes[at]).collect()
    }

    fn status(&self) -> Line {
        match self.troubled().as_slice() {
            [] => Line::toned(Tone::Dim, "Healthy"),
            troubled => Line::toned(
                Tone::Bad,
                format!("Not healthy: {}", list(troubled.iter().map(|node| node.title()), 3)),
            ),
        }
    }
}

impl Entry for SystemRow {
    fn id(&self) -> &str {
        "crossplane"
    }

    fn cells(&self) -> Vec<Cell> {
        let (total, troubled) = (self.0.forest.system.len(), self.troubled().len());
        let name = Line::check(if troubled == 0 { Tone::Good } else { Tone::Bad }, "Crossplane and packages");
        let (namespace, done) =
            (Line::toned(Tone::Dim, &self.0.forest.namespace), format!("{}/{total}", total - troubled));
        let blank = Line::default;
        [name, namespace, blank(), blank(), done.into(), blank(), self.status()].map(Cell::from).to_vec()
    }

    fn detail(&self) -> Vec<Line> {
        let note = "For a package, SYNCED shows Installed and READY shows Healthy.";
        vec![
            Line::field("Namespace", &self.0.forest.namespace),
            Line::field("Status", self.status()),
            note.into(),
        ]
    }

    fn json(&self) -> Option<Value> {
        None
    }

    fn branch(&self) -> Option<Branch> {
        let has_trouble = !self.troubled().is_empty();
        Some(Branch { depth: 0, starts_folded: !has_trouble, has_trouble, cause: None })
    }
}
