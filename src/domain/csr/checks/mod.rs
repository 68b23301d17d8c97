//! The checklist behind a verdict. The worst entry decides.

mod addresses;
mod kubelet;
mod other;

use serde::Serialize;

pub use self::other::networked_node;
use super::facts::Facts;
use crate::model::objects::k8s::csr::{Csr, PublicKey};
use crate::model::text::{Line, Tone, duration};

/// The kubelet asks for a year at most.
const LONGEST_LIFE: i64 = 367 * 86_400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Verified,
    Review,
    Refuse,
}

impl Verdict {
    pub fn tone(self) -> Tone {
        match self {
            Self::Verified => Tone::Good,
            Self::Review => Tone::Warn,
            Self::Refuse => Tone::Bad,
        }
    }
}

/// The worst sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Refuse,
    Review,
    Skipped,
    Passed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Check {
    pub result: Mark,
    pub text: String,
}

impl Check {
    pub fn line(&self) -> Line {
        let tone = match self.result {
            Mark::Refuse => Tone::Bad,
            Mark::Review => Tone::Warn,
            Mark::Skipped => Tone::Dim,
            Mark::Passed => Tone::Good,
        };
        Line::check(tone, &self.text)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Checklist {
    pub checks: Vec<Check>,
    /// A bootstrap request for a name that a Node may have, which needs a confirmation of its own.
    pub may_take_over: bool,
}

impl Checklist {
    pub fn of(csr: &Csr, facts: &Facts) -> Self {
        let mut list = Self::default();
        if csr.spec.signer_name.is_kubelet() {
            kubelet::check(&mut list, csr, facts);
        } else {
            other::check(&mut list, csr);
        }
        list.check_encoding_and_key(csr);
        list.checks.sort_by_key(|check| check.result);
        list
    }

    pub fn verdict(&self) -> Verdict {
        match self.checks.iter().map(|check| check.result).min() {
            Some(Mark::Skipped | Mark::Passed) => Verdict::Verified,
            Some(Mark::Review) | None => Verdict::Review,
            Some(Mark::Refuse) => Verdict::Refuse,
        }
    }

    /// The checks that did not pass.
    pub fn objections(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.result <= Mark::Review)
    }

    /// Its objections, or for a verified request, what was checked.
    pub fn reasons(&self) -> Vec<&str> {
        let is_verified = self.verdict() == Verdict::Verified;
        self.checks
            .iter()
            .filter(|check| is_verified || check.result <= Mark::Review)
            .map(|check| check.text.as_str())
            .collect()
    }

    fn add(&mut self, result: Mark, text: impl Into<String>) {
        self.checks.push(Check { result, text: text.into() });
    }

    fn review(&mut self, doubt: impl Into<String>) {
        self.add(Mark::Review, doubt);
    }

    /// Refuses for each fault, and passes only if there is none.
    fn require(&mut self, faults: impl IntoIterator<Item = String>, passed: impl Into<String>) {
        let before = self.checks.len();
        faults.into_iter().for_each(|fault| self.add(Mark::Refuse, fault));
        if self.checks.len() == before {
            self.add(Mark::Passed, passed);
        }
    }

    fn check_encoding_and_key(&mut self, csr: &Csr) {
        let request = &csr.spec.request;
        let several = (request.common_names.len() > 1)
            .then(|| format!("It has several CNs, and the last one, {}, would count", request.common_name()));
        let oddities = request.oddities.iter().map(|oddity| format!("The request is not plain: {oddity}"));
        self.require(oddities.chain(several), "It is one plainly encoded request");
        match request.key {
            PublicKey::Rsa(2048..) | PublicKey::Ec(256..) | PublicKey::Ed25519 => {
                self.add(Mark::Passed, format!("The key is {}", request.key))
            }
            weak => self.add(
                Mark::Refuse,
                format!("The key is too weak: it is {weak}, and needs to be RSA 2048 or EC 256 at least"),
            ),
        }
        if let Some(seconds) = csr.spec.expiration_seconds.filter(|&seconds| seconds > LONGEST_LIFE) {
            self.review(format!("It asks for a life of {}, which is more than 367 days", duration(seconds)));
        }
    }

    /// `needed` may be joined by `optional` and nothing else.
    fn check_usages(&mut self, csr: &Csr, needed: &[&str], optional: &[&str]) {
        let usages = &csr.spec.usages;
        let missing = needed.iter().filter(|usage| !usages.iter().any(|asked| asked == *usage));
        let extra = usages
            .iter()
            .filter(|usage| !needed.contains(&usage.as_str()) && !optional.contains(&usage.as_str()));
        let missing = missing.map(|usage| format!("The signer would fail it: the usage {usage} is missing"));
        let extra = extra.map(|usage| format!("The signer would fail it: the usage {usage} is not allowed"));
        self.require(missing.chain(extra), format!("The usages are {}", usages.join(", ")));
    }
}

/// Groups that hold rights over the cluster by default, or by their name.
fn is_privileged_group(group: &str) -> bool {
    let group = group.trim().to_lowercase();
    group.starts_with("system:") || group.starts_with("kubeadm:") || group.contains("admin")
}
