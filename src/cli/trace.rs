//! `trace`: trees as a table, as data or as a graph, once or on every change.

use std::io::IsTerminal;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::args::Trace;
use super::output::{Format, Output, aligned, cells};
use super::read::finding_lines;
use crate::app::{Session, Setup, View};
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::table::Row;
use crate::model::text::error::{Exit, Result};
use crate::model::text::{Line, Tone, safe};
use crate::model::world::object::ObjectRef;

/// A long status keeps its reason, and its end, where a chain of errors has the cause.
const KEPT_HEAD: usize = 20;
const KEPT_TAIL: usize = 64;
const WIDE_ONLY: [&str; 2] = ["NAMESPACE", "RESOURCE"];
const REDRAW_PAUSE: Duration = Duration::from_millis(250);

pub async fn trace(setup: &Setup, args: &Trace, out: Output) -> Result<Exit> {
    let wanted = args.object.iter().chain(&args.name).cloned().reduce(|kind, name| format!("{kind}/{name}"));
    let session = Session::trace(setup, wanted).await?;
    let view = session.settled().await;
    let (report, doubt) = (&view.pane(Pane::Claims).report, view.doubt(Pane::Claims));
    if let Some(error) = &report.error {
        return Err(doubt.unwrap_or_else(|| error.clone()));
    }
    if report.table.rows.is_empty()
        && let Some(doubt) = doubt
    {
        return Err(doubt);
    }
    if args.watch && !session.is_offline() {
        return Ok(watch(&session, args, out).await);
    }
    Trees::of(&view, args).print(out);
    Ok(Exit::Done)
}

async fn watch(session: &Session, args: &Trace, out: Output) -> Exit {
    let is_screen = std::io::stdout().is_terminal() && matches!(out.format, Format::Table | Format::Wide);
    let (mut views, mut printed) = (session.views(), None);
    loop {
        views.mark_unchanged();
        let view = session.settled().await;
        match (&view.pane(Pane::Claims).report.error, view.doubt(Pane::Claims)) {
            (Some(error), None) if error.exit == Exit::Failed => {
                out.say(["It has been deleted. `upkeel trace` shows any composite that it left.".into()]);
                return Exit::Done;
            }
            (Some(error), None) => {
                out.error(error);
                return error.exit;
            }
            _ => {}
        }
        let trees = Trees::of(&view, args);
        if is_screen {
            trees.redraw(out);
        } else if printed.replace(trees.essence()) != printed {
            out.raw(if out.format == Format::Yaml { "---\n" } else { "" });
            trees.print(out);
            if !out.is_taken("\n") {
                return Exit::Done;
            }
        }
        tokio::time::sleep(REDRAW_PAUSE).await;
        // Ages and the terminal's size change with no new view.
        let patience = if is_screen { Duration::from_secs(1) } else { Duration::MAX };
        let _ = tokio::time::timeout(patience, views.changed()).await;
    }
}

#[derive(Clone, Copy)]
struct Trees<'a> {
    view: &'a View,
    only_failing: bool,
    with_timeline: bool,
}

impl<'a> Trees<'a> {
    fn of(view: &'a View, args: &Trace) -> Self {
        Self { view, only_failing: args.failing, with_timeline: args.timeline }
    }

    fn all_rows(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        self.view.pane(Pane::Claims).report.table.rows.values()
    }

    fn rows(&self) -> Vec<&'a Row> {
        let is_kept = |row: &&Row| !self.only_failing || row.branch().is_none_or(|branch| branch.has_trouble);
        self.all_rows().filter(is_kept).collect()
    }

    fn items(&self) -> Vec<Value> {
        let mut items: Vec<Value> = self.rows().iter().filter_map(|row| row.json()).collect();
        if self.only_failing {
            items.iter_mut().for_each(drop_sound_children);
        }
        items
    }

    /// Those that touch a root, after folding into other panes' causes.
    fn findings(&self) -> Vec<&'a Finding> {
        let roots = self.all_rows().filter(|row| row.branch().is_some_and(|branch| branch.depth == 0));
        let roots: Vec<ObjectRef> = roots.filter_map(|row| row.object()).collect();
        let touches = |finding: &&Finding| {
            finding.affected.iter().chain([&finding.cause]).any(|object| roots.contains(object))
        };
        self.view.findings().iter().filter(touches).collect()
    }

    /// Everything but the times, to tell whether there is anything new to print.
    fn essence(&self) -> (Vec<Vec<Line>>, Vec<Finding>, bool) {
        let findings = self.findings().into_iter().cloned().collect();
        (cells(&self.rows(), Timestamp::UNIX_EPOCH), findings, self.view.doubt(Pane::Claims).is_some())
    }

    fn print(&self, out: Output) {
        let pane = self.view.pane(Pane::Claims);
        if out.format == Format::Dot {
            out.raw(&graph(&self.items()));
        } else {
            out.result(
                || json!({"items": self.items(), "findings": self.findings(), "sources": pane.sources_json()}),
                || [self.table(out.format), self.summary()].join(&Line::default()).into_iter().skip_while(Line::is_empty).collect(),
            );
        }
        match self.view.doubt(Pane::Claims) {
            Some(doubt) => out.error(&doubt),
            None if pane.report.table.rows.is_empty() => out.say(pane.report.empty.clone()),
            None => {}
        }
    }

    fn table(&self, format: Format) -> Vec<Line> {
        let (columns, rows) = (self.view.pane(Pane::Claims).report.table.columns, self.rows());
        if rows.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![columns.iter().map(|column| Line::heading(column.title)).collect()];
        lines.extend(cells(&rows, self.view.now()));
        let narrow = |cells: Vec<Line>| {
            let kept =
                cells.into_iter().zip(columns).filter(|(_, column)| !WIDE_ONLY.contains(&column.title));
            kept.map(|(cell, column)| if column.fills { shortened(cell) } else { cell }).collect()
        };
        aligned(if format == Format::Wide { lines } else { lines.into_iter().map(narrow).collect() })
    }

    /// The progress, the causes and perhaps the timeline.
    fn summary(&self) -> Vec<Line> {
        if self.all_rows().next().is_none() {
            return Vec::new();
        }
        let mut lines = self.view.pane(Pane::Claims).report.banner.clone();
        lines.push(Line::default());
        lines.extend(self.findings().into_iter().flat_map(|it| finding_lines(it, self.view)));
        if self.with_timeline {
            lines.extend(timeline(&self.items()));
        }
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        lines
    }

    /// Fits the terminal, so that nothing scrolls: ready rows go first, then the last ones.
    fn redraw(&self, out: Output) {
        let size = crossterm::terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) =
            size.map_or((80, 24), |(width, height)| (usize::from(width), usize::from(height)));
        let pane = self.view.pane(Pane::Claims);
        let mut footer = pane.gap_lines(self.view.now());
        if pane.report.table.rows.is_empty() && footer.is_empty() {
            footer.clone_from(&pane.report.empty);
        }
        footer.extend(self.summary());
        footer.truncate(height / 3);
        let room = height.saturating_sub(footer.len() + 3).max(2);
        let failing = Self { only_failing: true, ..*self };
        let shown = if self.rows().len() >= room && !failing.rows().is_empty() { &failing } else { self };
        let mut lines = shown.table(out.format);
        lines.truncate(room);
        let hidden = self.rows().len() - lines.len().saturating_sub(1);
        lines.push(Line::toned(
            Tone::Dim,
            if hidden > 0 { format!("… and {hidden} more") } else { String::new() },
        ));
        lines.extend(footer);
        out.repaint(lines.into_iter().map(|line| clipped(&line, width)).collect());
    }
}

fn shortened(cell: Line) -> Line {
    // What follows the first span is the cause, which the summary gives whole.
    let Some(status) = cell.safe().0.into_iter().next() else { return cell };
    let text = status.text.split(" ← ").next().unwrap_or_default();
    let length = text.chars().count();
    if length <= KEPT_HEAD + KEPT_TAIL + 1 {
        return Line::toned(status.tone, text);
    }
    let (head, tail) = (text.chars().take(KEPT_HEAD), text.chars().skip(length - KEPT_TAIL));
    Line::toned(status.tone, head.chain(['…']).chain(tail).collect::<String>())
}

fn clipped(line: &Line, width: usize) -> Line {
    use unicode_width::UnicodeWidthChar;
    let (mut line, mut used) = (line.safe(), 0);
    for span in &mut line.0 {
        span.text.retain(|c| {
            used += c.width().unwrap_or(0);
            used < width
        });
    }
    line
}

fn word<'a>(item: &'a Value, field: &str) -> &'a str {
    item[field].as_str().unwrap_or_default()
}

fn list<'a>(item: &'a Value, field: &str) -> &'a [Value] {
    item[field].as_array().map_or(&[], Vec::as_slice)
}

fn drop_sound_children(item: &mut Value) {
    if let Some(children) = item["children"].as_array_mut() {
        children.retain(|child| child["needsAttention"] == true);
        children.iter_mut().for_each(drop_sound_children);
    }
}

fn timeline(items: &[Value]) -> Vec<Line> {
    let mut changes: Vec<&Value> =
        items.iter().flat_map(|item| list(item, "timeline").iter().rev()).collect();
    changes.sort_by_key(|change| word(change, "time"));
    let header = ["TIME", "OBJECT", "CHANGE", "STATUS"];
    let row = |change: &Value| header.map(|title| Line::from(word(change, &title.to_lowercase()))).to_vec();
    aligned([header.map(Line::heading).to_vec()].into_iter().chain(changes.into_iter().map(row)).collect())
}

/// An object that several parents share is one node, so a cycle is drawn as one.
fn graph(items: &[Value]) -> String {
    let quoted = |text: &str| safe(text).replace('\\', "\\\\").replace('"', "\\\"");
    let id = |item: &Value| {
        let remote = if item["remote"] == true { " (remote)" } else { "" };
        quoted(&format!(
            "{}{remote}",
            ["group", "kind", "namespace", "name"].map(|field| word(item, field)).join("/")
        ))
    };
    let mut lines =
        vec!["digraph trace {".to_owned(), "  rankdir=LR;".to_owned(), "  node [shape=box];".to_owned()];
    let mut pending: Vec<&Value> = items.iter().rev().collect();
    while let Some(item) = pending.pop() {
        let colour = match word(item, "health") {
            "repeated" => continue,
            "ready" => "darkgreen",
            "failing" | "missing" => "red",
            "absent" => "gray",
            _ => "orange",
        };
        let status = shortened(word(item, "status").into()).to_string();
        let label =
            format!("{}/{}\\n{}", quoted(word(item, "kind")), quoted(word(item, "name")), quoted(&status));
        let weight = if item["isCause"] == true { ", penwidth=3" } else { "" };
        lines.push(format!("  \"{}\" [label=\"{label}\", color={colour}{weight}];", id(item)));
        lines.extend(
            list(item, "children").iter().map(|child| format!("  \"{}\" -> \"{}\";", id(item), id(child))),
        );
        pending.extend(list(item, "children").iter().rev());
    }
    format!("{}\n}}\n", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_status_keeps_its_reason_and_its_end() {
        let status = format!("ReconcileError: {} 401 Unauthorized", "é".repeat(200));
        let short = shortened(status.into()).to_string();
        assert!(short.starts_with("ReconcileError: ") && short.ends_with(" 401 Unauthorized"));
        assert_eq!(short.chars().count(), KEPT_HEAD + 1 + KEPT_TAIL);
    }

    #[test]
    fn a_message_cannot_leave_its_label() {
        let child = json!({"kind": "A", "name": "a", "health": "repeated"});
        let item = json!({"kind": "A", "name": "a", "health": "failing", "status": "x\\\"];\n\u{1b}", "children": [child]});
        let lines: Vec<_> = graph(&[item]).lines().skip(3).map(str::to_owned).collect();
        let node = "  \"/A//a\" [label=\"A/a\\nx\\\\\\\"]; \u{fffd}\", color=red];";
        assert_eq!(lines, [node, "  \"/A//a\" -> \"/A//a\";", "}"]);
    }
}
