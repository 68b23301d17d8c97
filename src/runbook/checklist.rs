//! The preflight checklist. A test returns an [`Assessment`], and whoever lists it gives it its name.

use serde::Serialize;

use crate::model::text::error::Result;
use crate::model::text::{Line, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PreflightResult {
    Pass,
    Warn,
    Fail,
}

/// One line of the preflight checklist.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PreflightCheck {
    pub name: String,
    pub verdict: PreflightResult,
    /// What was found and, unless it passed, what to do.
    pub detail: String,
}

pub struct Assessment {
    pub verdict: PreflightResult,
    pub detail: String,
}

pub fn pass(detail: impl Into<String>) -> Assessment {
    Assessment { verdict: PreflightResult::Pass, detail: detail.into() }
}

pub fn warn(detail: impl Into<String>) -> Assessment {
    Assessment { verdict: PreflightResult::Warn, detail: detail.into() }
}

pub fn fail(detail: impl Into<String>) -> Assessment {
    Assessment { verdict: PreflightResult::Fail, detail: detail.into() }
}

/// It passes with what was found, and fails with the error.
pub fn required(found: Result<String>) -> Assessment {
    found.map_or_else(|error| fail(error.to_string()), pass)
}

/// A test that could not be made is a warning, never a pass.
pub fn or_unknown(test: Result<Assessment>) -> Assessment {
    test.unwrap_or_else(|error| warn(format!("cannot tell: {error}")))
}

impl Assessment {
    pub fn named(self, name: &str) -> PreflightCheck {
        PreflightCheck { name: name.to_owned(), verdict: self.verdict, detail: self.detail }
    }
}

impl PreflightCheck {
    pub fn has_failed(&self) -> bool {
        self.verdict == PreflightResult::Fail
    }

    pub fn line(&self) -> Line {
        let tone = match self.verdict {
            PreflightResult::Pass => Tone::Good,
            PreflightResult::Warn => Tone::Warn,
            PreflightResult::Fail => Tone::Bad,
        };
        Line::check(tone, Line::field(&self.name, &self.detail))
    }
}
