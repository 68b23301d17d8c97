//! The flags of `check`, and which of them go together.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use strum::VariantArray;

use crate::app::Setup;
use crate::cli::args::duration;
use crate::cli::output::{Format, Output};
use crate::model::findings::finding::Severity;
use crate::model::rule::Area;
use crate::model::text::error::{Error, Result};

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Wait this long for the last error to go, such as 90s or 10m
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub(super) wait: Option<Duration>,
    /// Keep running, with a line for each finding that opens or closes
    #[arg(long, conflicts_with_all = ["wait", "report"])]
    pub watch: bool,
    /// The lowest severity that gives exit code 1
    #[arg(long, value_enum, default_value = "error", value_name = "SEVERITY")]
    fail_on: FailOn,
    /// Check only these areas. An area is the part of a finding's id before its dot
    #[arg(long, value_enum, value_delimiter = ',', value_name = "AREA")]
    only: Vec<Area>,
    /// Leave these areas out
    #[arg(long, value_enum, value_delimiter = ',', value_name = "AREA", hide_possible_values = true)]
    skip: Vec<Area>,
    /// Check these contexts, or groups of them, side by side
    #[arg(long, value_delimiter = ',', value_name = "NAME", conflicts_with = "report")]
    pub(super) contexts: Vec<String>,
    /// Check one context for each server
    #[arg(long, conflicts_with_all = ["contexts", "report"])]
    all_contexts: bool,
    /// Also write a redacted Markdown report for a ticket. With -, print only that
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
    /// A note for the report. Repeatable
    #[arg(long, value_name = "TEXT", requires = "report")]
    pub(super) note: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum FailOn {
    Error,
    Warning,
}

impl CheckArgs {
    pub(super) fn fail_on(&self) -> Severity {
        if self.fail_on == FailOn::Error { Severity::Error } else { Severity::Warning }
    }

    pub(super) fn is_of_many(&self) -> bool {
        self.all_contexts || !self.contexts.is_empty()
    }

    pub(super) fn narrow(&self, setup: &Setup) -> Result<Setup> {
        let is_skipped =
            |area: &Area| self.skip.contains(area) || !self.only.is_empty() && !self.only.contains(area);
        let mut setup = setup.clone();
        setup.options.skipped = Area::VARIANTS.iter().copied().filter(is_skipped).collect();
        setup.options.needs_project = self.only.contains(&Area::Stackit) && !is_skipped(&Area::Stackit);
        match setup.options.skipped.len() == Area::VARIANTS.len() {
            true => Err(Error::usage("--only and --skip leave nothing to check")),
            false => Ok(setup),
        }
    }

    pub(super) fn refusal(&self, setup: &Setup, out: Output) -> Option<Error> {
        let is_offline = setup.provenance().is_some();
        if is_offline && (self.wait.is_some() || self.watch) {
            let flag = if self.watch { "--watch" } else { "--wait" };
            Some(
                Error::usage("files do not change, so there is nothing to wait for")
                    .remedy(format!("Leave out {flag}.")),
            )
        } else if self.is_of_many()
            && (is_offline || setup.selection.context.is_some() || setup.selection.in_cluster)
        {
            Some(
                Error::usage("the clusters are named twice")
                    .remedy("Leave out --context, --in-cluster and --from."),
            )
        } else if self.watch && matches!(out.format, Format::Junit | Format::Prometheus) {
            Some(
                Error::usage("--watch prints lines, and this format is a whole file")
                    .remedy("Use table, json or yaml."),
            )
        } else {
            None
        }
    }
}
