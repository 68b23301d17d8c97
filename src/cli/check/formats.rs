//! `-o junit` and `-o prometheus`. Remote text passes `safe`, and then the format's own escaping.

use std::collections::BTreeSet;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::checked::{Checked, State, fails};
use crate::cli::read::finding_lines;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::text::safe;

/// XML has no way to write these two.
fn text(raw: &str) -> String {
    safe(raw).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

enum Outcome {
    Passed,
    Failure(Severity),
    Error,
    Skipped,
}

struct Case {
    name: String,
    outcome: Outcome,
    message: String,
    body: String,
}

/// One for each finding, and one that says whether everything could be read.
fn cases(checked: &Checked, fail_on: Severity) -> Vec<Case> {
    let of_finding = |finding: &Finding| {
        let (outcome, message) = match &finding.muted {
            Some(muted) => (Outcome::Skipped, muted.line().to_string()),
            None if fails(finding, fail_on) => (Outcome::Failure(finding.severity), finding.summary.clone()),
            None => (Outcome::Passed, String::new()),
        };
        let body: Vec<_> =
            finding_lines(finding, &checked.view).iter().map(|line| text(&line.safe().to_string())).collect();
        Case { name: finding.id.0.clone(), outcome, message, body: body.join("\n") }
    };
    let doubt = checked.doubt().map(|doubt| doubt.to_string());
    let outcome = if doubt.is_some() { Outcome::Error } else { Outcome::Passed };
    let message = doubt.unwrap_or_default();
    let read = Case { name: "everything can be read".to_owned(), outcome, body: text(&message), message };
    [read].into_iter().chain(checked.findings().iter().map(of_finding)).collect()
}

pub fn junit(all: &[Checked], fail_on: Severity) -> io::Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suites: Vec<_> = all.iter().map(|checked| (text(checked.name()), cases(checked, fail_on))).collect();
    let totals = |cases: &[&Case]| {
        let number =
            |is: fn(&Outcome) -> bool| cases.iter().filter(|case| is(&case.outcome)).count().to_string();
        [
            ("tests", number(|_| true)),
            ("failures", number(|it| matches!(it, Outcome::Failure(_)))),
            ("errors", number(|it| matches!(it, Outcome::Error))),
            ("skipped", number(|it| matches!(it, Outcome::Skipped))),
        ]
    };
    let whole = totals(&Vec::from_iter(suites.iter().flat_map(|(_, cases)| cases)));
    let root = xml.create_element("testsuites").with_attribute(("name", "upkeel check"));
    root.with_attributes(whole.iter().map(|(key, number)| (*key, number.as_str()))).write_inner_content(
        |xml| {
            for (name, cases) in &suites {
                let (own, suite) = (totals(&Vec::from_iter(cases)), xml.create_element("testsuite"));
                let suite = suite.with_attribute(("name", name.as_str()));
                let suite = suite.with_attributes(own.iter().map(|(key, number)| (*key, number.as_str())));
                suite.write_inner_content(|xml| {
                    cases.iter().try_for_each(|case| write_case(xml, name, case))
                })?;
            }
            Ok(())
        },
    )?;
    Ok(String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n")
}

fn write_case(xml: &mut Writer<Vec<u8>>, suite: &str, case: &Case) -> io::Result<()> {
    let (name, message) = (text(&case.name), text(&case.message));
    let element =
        xml.create_element("testcase").with_attributes([("classname", suite), ("name", name.as_str())]);
    let (tag, kind) = match case.outcome {
        Outcome::Passed if case.body.is_empty() => return element.write_empty().map(drop),
        Outcome::Passed => ("system-out", None),
        Outcome::Failure(severity) => ("failure", Some(severity.to_string())),
        Outcome::Error => ("error", Some("unknown".to_owned())),
        Outcome::Skipped => ("skipped", None),
    };
    let attributes = [("type", kind.as_deref()), ("message", Some(&*message).filter(|it| !it.is_empty()))];
    let inner = |xml: &mut Writer<Vec<u8>>| {
        let set = attributes.into_iter().filter_map(|(key, value)| Some((key, value?)));
        xml.create_element(tag).with_attributes(set).write_text_content(BytesText::new(&case.body)).map(drop)
    };
    element.write_inner_content(inner).map(drop)
}

type Sample = (Vec<(&'static str, String)>, i64);

pub fn prometheus(all: &[Checked], fail_on: Severity) -> String {
    let mut out = String::new();
    let mut gauge = |name: &str, help: &str, samples: &dyn Fn(&Checked) -> Vec<Sample>| {
        out += &format!("# HELP upkeel_{name} {help}\n# TYPE upkeel_{name} gauge\n");
        // A collector refuses a whole file that has one series twice.
        let mut seen = BTreeSet::new();
        for checked in all {
            for (labels, value) in samples(checked) {
                let quoted = |(key, value): (&str, String)| {
                    format!(
                        "{key}=\"{}\"",
                        safe(&value).replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n")
                    )
                };
                let labels = [("context", checked.name().to_owned())].into_iter().chain(labels).map(quoted);
                let series = format!("upkeel_{name}{{{}}}", labels.collect::<Vec<_>>().join(","));
                if seen.insert(series.clone()) {
                    out += &format!("{series} {value}\n");
                }
            }
        }
    };
    gauge("up", "Whether everything that is needed could be read.", &|it| {
        vec![(vec![("server", it.view.target.server.clone())], it.doubt().is_none().into())]
    });
    gauge("state", "The cluster's state, as in the JSON.", &|it| {
        let sample = |state: State| (vec![("state", state.to_string())], (it.state(fail_on) == state).into());
        [State::Ok, State::Failing, State::Unknown].map(sample).into()
    });
    gauge("findings", "The findings that are not muted, by severity.", &|it| {
        let sample = |severity: Severity| {
            let number =
                it.findings().iter().filter(|it| it.muted.is_none() && it.severity == severity).count();
            (vec![("severity", severity.to_string())], number.try_into().unwrap_or(i64::MAX))
        };
        [Severity::Error, Severity::Warning, Severity::Info].map(sample).into()
    });
    // A summary holds counts and ages, so as a label it would begin a new series at each run.
    gauge("finding", "One series for each finding.", &|it| {
        let sample = |finding: &Finding| {
            let (id, rule) = (("id", finding.id.0.clone()), ("rule", finding.id.rule().to_owned()));
            (
                vec![
                    id,
                    rule,
                    ("severity", finding.severity.to_string()),
                    ("muted", finding.muted.is_some().to_string()),
                ],
                1,
            )
        };
        it.findings().iter().map(sample).collect()
    });
    gauge("source_unknown", "One series for each needed source that could not be read.", &|it| {
        let gaps = it.view.pane(Pane::Findings).gaps().filter(|_| it.doubt().is_some());
        gaps.map(|gap| (vec![("source", gap.name.clone()), ("state", gap.state.name().to_owned())], 1))
            .collect()
    });
    gauge("check_timestamp_seconds", "When the check ran.", &|_| {
        vec![(Vec::new(), jiff::Timestamp::now().as_second())]
    });
    out
}
