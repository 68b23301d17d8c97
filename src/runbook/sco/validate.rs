//! Checks the input files with no cluster. No message quotes the registry or secrets file.

mod claims;
mod credentials;
mod environment;

use super::files::{Files, Role};
use super::{VARIANTS, charts};
use crate::model::input::options::is_dns_name;
use crate::model::input::yaml::{Document, Field, Problem};
use crate::model::text::{closest, list};
use crate::runbook::inputs::{has_placeholder, placeholders};

pub fn all(documents: &[Document]) -> Vec<Problem> {
    let (files, mut report) = (Files::sort(documents), Report::default());
    for (index, document) in documents.iter().enumerate() {
        let Some(role) = Role::of(document) else { continue };
        report.0.extend(placeholders(document));
        let first = documents[..index].iter().find(|earlier| Role::of(earlier) == Some(role));
        if let Some(first) = first.filter(|_| !matches!(role, Role::Secrets | Role::Charts)) {
            report.error(&document.root(), format!("{} holds a {role} too. Give only one", first.file()));
        }
        report.one_of(&document.at("kind"), role.kind().as_slice());
        match role {
            Role::Config => claims::config(document, &mut report),
            Role::Plus => claims::plus(document, &mut report),
            Role::Registry => credentials::registry(&document.at("registry"), &mut report),
            Role::Environment => environment::check(document, &mut report),
            Role::Secrets => credentials::secrets(document, &files, &mut report),
            Role::Charts => report.0.extend(charts::problems(document)),
        }
    }
    together(&files, &mut report);
    report.0
}

fn together(files: &Files, report: &mut Report) {
    let config = files.config.as_ref().map(|config| config.at("spec.parameters"));
    let plus = files.plus.as_ref().map(|plus| plus.at("spec.parameters"));
    let defaults = files.environment.as_ref().map(|environment| environment.at("clusterDefaults"));
    let (source, variant) = match (&config, &plus) {
        (Some(config), _) if !config.key("variant").is_set() => {
            ("the KubeStackConfig claim, which has none and so means", Some("scobasic"))
        }
        (Some(config), _) => ("the KubeStackConfig claim, which has", config.key("variant").text()),
        (None, Some(plus)) => ("the KubeStackPlus claim, which has", plus.key("variant").text()),
        (None, None) => ("", None),
    };
    for other in [&plus, &defaults].into_iter().flatten().map(|other| other.key("variant")) {
        let both =
            variant.zip(other.text()).filter(|(a, b)| a != b && VARIANTS.contains(a) && VARIANTS.contains(b));
        if let Some((variant, own)) = both {
            report
                .error(&other, format!("the variant {own} differs from {source} {variant}. Make them equal"));
        }
    }
    if let (Some(domain), Some(defaults)) =
        (files.parameter("domain").filter(|domain| is_dns_name(domain)), &defaults)
    {
        let base = defaults.key("baseDomain");
        if base.text().is_some_and(|base| base != domain && is_dns_name(base)) {
            report.error(
                &base,
                format!("it differs from the KubeStackConfig claim's domain, {domain}. Make them equal"),
            );
        }
    }
    let mut seen = Vec::new();
    for secret in files.extra_secrets() {
        let place = secret.key("namespace").text().zip(secret.key("name").text());
        if place.is_some() && seen.contains(&place) {
            report.error(&secret.key("name"), "this Secret is listed twice. Remove one of the two");
        }
        seen.push(place);
    }
}

#[derive(Default)]
struct Report(Vec<Problem>);

impl Report {
    /// A placeholder has its own error, and whatever else is wrong with it follows from that.
    fn error(&mut self, field: &Field, message: impl Into<String>) {
        if !field.text().is_some_and(has_placeholder) {
            self.0.push(field.error(message));
        }
    }

    fn warning(&mut self, field: &Field, message: impl Into<String>) {
        self.0.push(field.warning(message));
    }

    fn required<'a>(&mut self, field: &Field<'a>, example: &str) -> Option<&'a str> {
        let text = field.text().filter(|text| !text.trim().is_empty());
        match text {
            None if field.value().is_object() || field.value().is_array() => {
                self.error(field, format!("write {example}"))
            }
            None => self.error(field, format!("this field is missing. Set it to {example}")),
            Some(_) => {}
        }
        text
    }

    /// If the field is set, it passes the test.
    fn valid(&mut self, field: &Field, test: impl Fn(&str) -> bool, wanted: &str) {
        if field.is_set() && !field.text().is_some_and(test) {
            self.error(field, format!("write {wanted}"));
        }
    }

    fn one_of(&mut self, field: &Field, known: &[&str]) {
        self.valid(field, |text| known.contains(&text), &known.join(" or "));
    }

    fn name(&mut self, field: &Field) {
        let wanted = "a name of lower-case letters, digits, '-' and '.'";
        if self.required(field, wanted).is_some() {
            self.valid(field, is_dns_name, wanted);
        }
    }

    fn domain(&mut self, field: &Field) {
        let wanted = "the wildcard apps domain, such as apps.cluster-a.example.com, with no `*.` or scheme";
        if self.required(field, wanted).is_some() {
            self.valid(field, |domain| is_dns_name(domain) && domain.contains('.'), wanted);
        }
    }

    fn list(&mut self, field: &Field) {
        if field.is_set() && !field.value().is_array() {
            self.error(field, "write a list, with `- ` before each item");
        }
    }

    /// The vendor's schemas are not public, so only a near miss of a known field can be called wrong.
    fn mapping(&mut self, field: &Field, known: &[&str]) {
        if field.is_set() && !field.value().is_object() {
            self.error(field, format!("write a mapping with fields such as {}", list(known, 4)));
        }
        for (key, entry) in field.entries().into_iter().filter(|(key, _)| !known.contains(key)) {
            let unset = known.iter().copied().filter(|known| !field.key(known).is_set());
            if let Some(near) = closest(key, unset) {
                self.0.push(entry.error(format!("unknown field. Did you mean `{near}`?")));
            }
        }
    }
}
