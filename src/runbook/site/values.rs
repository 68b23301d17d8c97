//! Checks on the values of the STACKIT installs' input files.

use std::net::IpAddr;

use crate::model::input::yaml::{Document, Problem};

const LONGEST_LABEL: usize = 63;
const LONGEST_DOMAIN: usize = 253;

/// What the templates show in place of a value. None of them can be the user's own.
const EXAMPLES: [&str; 7] = [
    "NAME",
    "ID",
    "NAME.BASE-DOMAIN",
    "my-team.runs.onstackit.cloud",
    "203.0.113.0/24",
    "mirror.internal/stackit-cert-manager-webhook",
    "ssh-ed25519 AAAA...",
];

/// An error for each `<placeholder>` and each example that is still to be replaced.
pub fn template_values(document: &Document) -> Vec<Problem> {
    let is_example =
        |text: &str| EXAMPLES.contains(&text.trim()) || text.trim_start().starts_with("REPLACE ");
    let leaves = document.root().leaves();
    let left = leaves.iter().filter(|field| field.text().is_some_and(is_example));
    let left = left
        .map(|field| field.error("a placeholder from the template is left here. Replace it with your value"));
    let mut problems = crate::runbook::inputs::placeholders(document);
    problems.extend(left);
    problems
}

/// Why this is no domain, and what to write instead. A final dot is allowed.
pub fn domain_fault(text: &str) -> Option<String> {
    let domain = text.strip_suffix('.').unwrap_or(text);
    let has_label = |is_wrong: fn(&str) -> bool| domain.split('.').any(is_wrong);
    let stranger = domain.chars().find(|c| !(c.is_ascii_alphanumeric() || "-.".contains(*c)));
    Some(match stranger {
        _ if domain.is_empty() => "it is empty. Give a domain name".to_owned(),
        _ if domain.parse::<IpAddr>().is_ok() => "this is an address. Give a domain name".to_owned(),
        _ if domain.contains(['/', ':']) => "give the domain alone, with no scheme, port or path".to_owned(),
        Some('*') => "give the domain itself, without `*.`".to_owned(),
        Some(c) if c.is_alphabetic() => "write a name with such letters in its xn-- form".to_owned(),
        Some(c) => format!("a domain cannot hold {c:?}. Use letters, digits, '-' and '.'"),
        None if !domain.contains('.') => {
            "this is a single name. Give the whole domain, such as NAME.runs.onstackit.cloud".to_owned()
        }
        None if has_label(str::is_empty) => {
            "it starts with a dot, or has two in a row. Remove that one".to_owned()
        }
        None if has_label(|it| it.starts_with('-') || it.ends_with('-')) => {
            "no part of a domain may start or end with '-'".to_owned()
        }
        None if has_label(|it| it.len() > LONGEST_LABEL) || domain.len() > LONGEST_DOMAIN => {
            format!(
                "it is too long: {LONGEST_LABEL} characters between dots and {LONGEST_DOMAIN} in all are the most"
            )
        }
        None if domain.contains(|c: char| c.is_ascii_uppercase()) => "write it in lower case".to_owned(),
        None => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::domain_fault;
    use crate::model::input::options::is_dns_name;

    #[test]
    fn the_advice_fits_the_fault() {
        for (domain, advice) in [
            ("testing", "single name"),
            ("Example.com", "lower case"),
            ("https://example.com", "no scheme"),
            ("*.example.com", "without `*.`"),
            ("my_team.example.com", "'_'"),
            ("müller.example.com", "xn--"),
            ("a..example.com", "two in a row"),
            ("a-.example.com", "end with '-'"),
            ("192.0.2.1", "an address"),
            (&format!("{}.com", "a".repeat(64)), "too long"),
        ] {
            assert!(domain_fault(domain).unwrap().contains(advice), "{domain}");
        }
        assert_eq!(domain_fault("lab.example.com."), None);
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn lower_case_is_advised_only_where_it_is_enough(text in "[abAB._-]{0,7}[ab]") {
            let fault = domain_fault(&text);
            prop_assert_eq!(fault.is_none(), is_dns_name(&text) && text.contains('.'));
            if fault.is_some_and(|fault| fault.contains("lower case")) {
                prop_assert_eq!(domain_fault(&text.to_lowercase()), None);
            }
        }
    }
}
