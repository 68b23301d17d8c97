//! The server's rows as a table. A change costs the same however long the list is.

use std::sync::Arc;

use imbl::OrdMap;
use serde_json::Value;

use crate::model::objects::k8s::usage::Usage;
use crate::model::objects::k8s::{CSR, NODE};
use crate::model::plans::op::Decision;
use crate::model::requests::action::Action;
use crate::model::requests::daily::CORDONED;
use crate::model::requests::request::{CsrChoice, Offer, Request};
use crate::model::table::usage::{self, Gauge};
use crate::model::table::{Cell, Column, Entry, Order, Row, Table};
use crate::model::text::redact::HIDDEN;
use crate::model::text::{Line, Tone};
use crate::model::world::listing::{Heading, Listed, parse_age};
use crate::model::world::object::{Kind, Meta, ObjectRef};
use crate::model::world::source::Source;

const LONG_VALUE: usize = 28;

/// What every row of one list shares.
#[derive(Debug, PartialEq)]
pub struct Layout {
    pub kind: Kind,
    pub headings: Vec<Heading>,
    pub shows_namespace: bool,
    /// Whether the metrics API has measured its objects.
    pub shows_usage: bool,
}

#[derive(Default)]
pub struct Rows {
    layout: Option<Arc<Layout>>,
    seen: Source<Listed>,
    measured: Source<Usage>,
    table: Table,
}

impl Rows {
    pub fn follow(&mut self, layout: Layout, source: Source<Listed>, usage: Source<Usage>) -> Table {
        let layout = match self.layout.take().filter(|known| **known == layout) {
            Some(known) => known,
            None => {
                (self.seen, self.table) =
                    (Source::default(), Table { columns: layout.columns(), rows: OrdMap::new() });
                Arc::new(layout)
            }
        };
        let row = |item: Arc<Listed>| {
            let usage = usage.find_shared(&item.metadata.key()).found();
            ListedRow { item, usage, layout: layout.clone() }
        };
        for change in source.changes_since(&self.seen) {
            if let Some(old) = change.old.map(row) {
                self.table.rows.remove(&old.order());
            }
            if let Some(new) = change.new.map(row) {
                self.table.rows.insert(new.order(), Row::new(new));
            }
        }
        let remeasured = usage.changes_since(&self.measured).filter_map(|change| change.new.or(change.old));
        for new in remeasured.filter_map(|it| source.find_shared(&it.key).found()).map(row) {
            self.table.rows.insert(new.order(), Row::new(new));
        }
        (self.layout, self.seen, self.measured) = (Some(layout), source, usage);
        self.table.clone()
    }
}

impl Layout {
    fn is_of_events(&self) -> bool {
        self.kind.kind == "Event"
    }

    fn columns(&self) -> &'static [Column] {
        let is_event = self.is_of_events();
        let namespace = Column::new("NAMESPACE", 12).keeps_both_ends();
        let namespace =
            self.shows_namespace.then_some(if is_event { namespace.enough(16).drop(3) } else { namespace });
        let column = |(at, heading): (usize, &Heading)| {
            let title = Column::title_of(&heading.name.to_uppercase());
            let rank = u8::try_from(at).unwrap_or(u8::MAX).min(60);
            match title {
                _ if heading.priority > 0 => Column::new(title, 24).extra(),
                "TYPE" if is_event => Column::new(title, 7).drop(4),
                "REASON" if is_event => Column::new(title, 12).enough(20),
                "OBJECT" if is_event => Column::new(title, 15).enough(28).keeps_both_ends(),
                "NAME" if is_event => Column::new(title, 26).extra(),
                "MESSAGE" if is_event => Column::new(title, 35).fills(),
                "AGE" | "LAST SEEN" if is_event => Column::new(title, 9),
                "NAME" if self.kind.kind == "Pod" => Column::new(title, 20).keeps_both_ends(),
                "NAME" => Column::new(title, 26).keeps_both_ends(),
                "STATUS" if self.kind.kind == "Node" => Column::new(title, 24),
                "RESTARTS" => Column::new(title, 8),
                "MESSAGE" => Column::new(title, 24).fills(),
                "AGE" | "LAST SEEN" => Column::new(title, 9).drop(1),
                _ if tells_state(heading) => Column::new(title, 18),
                _ => Column::new(title, 12).drop(rank + 2),
            }
        };
        let mut columns: Vec<_> = self.headings.iter().enumerate().map(column).collect();
        let at = self.usage_place();
        columns.splice(at..at, self.gauges().iter().map(|Gauge(column, _)| *column));
        Column::set_of(namespace.into_iter().chain(columns).collect())
    }

    fn gauges(&self) -> &'static [Gauge] {
        match self.shows_usage {
            true if self.kind == NODE => usage::OF_NODES,
            true => usage::OF_PODS,
            false => &[],
        }
    }

    /// Before the columns of `-o wide`.
    fn usage_place(&self) -> usize {
        self.headings.iter().take_while(|heading| heading.priority == 0).count()
    }
}

fn is_creation(heading: &Heading) -> bool {
    heading.name.eq_ignore_ascii_case("age")
}

fn tells_state(heading: &Heading) -> bool {
    let last = heading.name.rsplit(' ').next().unwrap_or_default();
    ["status", "state", "phase", "ready", "synced", "healthy", "condition", "conditions"]
        .iter()
        .any(|word| last.eq_ignore_ascii_case(word))
}

fn tone(heading: &Heading, text: &str) -> Tone {
    const GOOD: &[&str] =
        &["Running", "Ready", "Active", "Bound", "True", "Synced", "Healthy", "Approved,Issued", "Available"];
    const BAD: &[&str] =
        &["Err", "BackOff", "Fail", "OOM", "NotReady", "Evicted", "Degraded", "Unhealthy", "Lost", "Denied"];
    match (text, text.split_once('/')) {
        ("<none>" | "<unknown>" | "<unset>", _) => Tone::Dim,
        ("Warning", _) => Tone::Warn,
        _ if !tells_state(heading) => Tone::Plain,
        (_, Some((ready, wanted))) if ready != wanted => Tone::Warn,
        ("Completed" | "Complete" | "Succeeded", _) => Tone::Dim,
        _ if GOOD.contains(&text) => Tone::Good,
        _ if text == "False" || BAD.iter().any(|word| text.contains(word)) => Tone::Bad,
        ("Pending" | "Terminating" | "Unknown" | "OutOfSync" | "Missing", _) => Tone::Warn,
        _ if text.ends_with(CORDONED) => Tone::Warn,
        _ => Tone::Plain,
    }
}

#[derive(Debug)]
struct ListedRow {
    item: Arc<Listed>,
    usage: Option<Arc<Usage>>,
    layout: Arc<Layout>,
}

impl ListedRow {
    fn fields(&self) -> impl Iterator<Item = (&Heading, &str)> {
        let cells = self.item.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
        // OpenShift prints an OAuthClient's secret in a column.
        let is_client = self.layout.kind.kind == "OAuthClient";
        self.layout.headings.iter().zip(cells).map(move |(heading, text)| {
            let is_secret = is_client && heading.name.eq_ignore_ascii_case("secret") && !text.is_empty();
            (heading, if is_secret { HIDDEN } else { text })
        })
    }

    /// Events have the newest first, and all else goes by name.
    fn order(&self) -> Order {
        let meta = &self.item.metadata;
        let last_seen = || match self.fields().find(|(heading, _)| heading.name == "Last Seen") {
            Some((_, age)) => self.item.received.checked_sub(parse_age(age)?).ok(),
            None => meta.created,
        };
        let number = self.layout.is_of_events().then(last_seen).flatten().map_or(0, |time| -time.as_second());
        Order { group: 0, number, name: format!("{} {}", meta.namespace, meta.name).into() }
    }

    /// The server's ages would stand still until the object next changes.
    fn cell(&self, heading: &Heading, text: &str) -> Cell {
        let is_age = heading.r#type == "date" || heading.name.ends_with(" Seen");
        let since = || self.item.received.checked_sub(parse_age(text)?).ok();
        match is_age.then(since).flatten() {
            _ if is_creation(heading) => Cell::Age(self.item.metadata.created),
            Some(since) => Cell::Age(Some(since)),
            None if heading.name == "Restarts" => text.split(' ').next().unwrap_or_default().into(),
            // A narrow screen has no room for an event's type.
            None if heading.name == "Reason" && self.item.cells.iter().any(|cell| cell == "Warning") => {
                Line::check(Tone::Warn, text).into()
            }
            None => Line::toned(tone(heading, text), text).into(),
        }
    }
}

impl Entry for ListedRow {
    /// Some aggregated APIs give no uid.
    fn id(&self) -> &str {
        let meta = &self.item.metadata;
        if meta.uid.is_empty() { &meta.name } else { &meta.uid }
    }

    fn cells(&self) -> Vec<Cell> {
        let namespace = self.layout.shows_namespace.then(|| (&self.item.metadata.namespace).into());
        let mut cells: Vec<_> = self.fields().map(|(heading, text)| self.cell(heading, text)).collect();
        let (at, unmeasured) = (self.layout.usage_place(), Usage::default());
        let usage = self.usage.as_deref().unwrap_or(&unmeasured);
        cells.splice(at..at, self.layout.gauges().iter().map(|Gauge(_, cell)| cell(usage)));
        namespace.into_iter().chain(cells).collect()
    }

    fn detail(&self) -> Vec<Line> {
        let meta = &self.item.metadata;
        let mut lines = vec![Line::heading(meta.reference(&self.layout.kind).to_string())];
        if meta.deleted.is_some() {
            let held = Some(meta.finalizers.join(", ")).filter(|names| !names.is_empty());
            let held = held.map(|names| format!(", and waits for {names}")).unwrap_or_default();
            lines.push(Line::state(Tone::Warn, format!("It is being deleted{held}")));
        }
        let values = self.fields().filter_map(|(heading, text)| match self.cell(heading, text) {
            Cell::Text(line) if heading.name != "Name" && !["", "<none>"].contains(&text) => {
                Some((heading, line))
            }
            _ => None,
        });
        // A long value, such as an event's message, would break the line of short ones at any place.
        let (long, short): (Vec<_>, Vec<_>) = values
            .partition(|(heading, value)| heading.name == "Message" || value.to_string().len() > LONG_VALUE);
        let all = short.into_iter().fold(Line::default(), |all, (heading, value)| {
            let gap = if all.is_empty() { "" } else { "  " };
            all.and(Tone::Dim, format!("{gap}{}: ", heading.name)).join(value)
        });
        lines.extend((!all.is_empty()).then(|| Line::from("").join(all)));
        lines.extend(long.into_iter().map(|(heading, value)| Line::field(&heading.name, value)));
        if let Some(Usage { cpu, memory, .. }) = self.usage.as_deref() {
            lines.extend(Line::fields([("CPU", cpu.words("cpu")), ("Memory", memory.words("memory"))]));
        }
        lines.extend(
            meta.owners.iter().map(|owner| Line::field("Owner", format!("{} {}", owner.kind, owner.name))),
        );
        let labels: Vec<_> = meta.labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
        lines.extend((!labels.is_empty()).then(|| Line::field("Labels", labels.join(" "))));
        lines
    }

    fn json(&self) -> Option<Value> {
        None
    }

    fn object(&self) -> Option<ObjectRef> {
        Some(self.item.metadata.reference(&self.layout.kind))
    }

    fn meta(&self) -> Option<&Meta> {
        Some(&self.item.metadata)
    }

    /// The plan judges the request as it does in the CSR pane.
    fn offers(&self) -> Vec<Offer> {
        if self.layout.kind != CSR || !self.item.cells.iter().any(|cell| cell == "Pending") {
            return Vec::new();
        }
        let meta = &self.item.metadata;
        let offer = |(action, decision)| {
            let csrs = vec![CsrChoice { name: meta.name.clone(), uid: Some(meta.uid.clone()) }];
            Offer::write(action, Request::Decide { decision, csrs, force: true })
        };
        [(Action::Approve, Decision::Approve), (Action::Deny, Decision::Deny)].map(offer).into()
    }

    fn is_dimmed(&self) -> bool {
        self.item.metadata.deleted.is_some()
    }

    fn search_text(&self) -> String {
        let shown = self.fields().filter(|(heading, _)| !is_creation(heading));
        let namespace = self.layout.shows_namespace.then_some(&*self.item.metadata.namespace);
        namespace.into_iter().chain(shown.map(|(_, text)| text)).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::testing::NOW;

    #[test]
    fn events_have_the_newest_first_whatever_their_namespace() {
        let headings = vec![Heading { name: "Last Seen".into(), ..Heading::default() }];
        let layout = Arc::new(Layout {
            kind: Kind::new("", "Event"),
            headings,
            shows_namespace: true,
            shows_usage: false,
        });
        let order = |namespace: &str, age: &str| {
            let metadata = Meta { namespace: namespace.into(), ..Meta::default() };
            let item = Listed {
                metadata,
                cells: vec![age.into()],
                printed_as: None,
                received: NOW.parse().unwrap(),
            };
            ListedRow { item: item.into(), usage: None, layout: layout.clone() }.order()
        };
        assert!(
            [order("z", "5s"), order("a", "2m3s"), order("m", "3h"), order("a", "<unknown>")].is_sorted()
        );
    }

    #[test]
    fn a_message_has_a_line_of_its_own_in_the_detail() {
        let headings = ["Type", "Message"].map(|name| Heading { name: name.into(), ..Heading::default() });
        let kind = Kind::new("", "Event");
        let layout = Layout { kind, headings: headings.into(), shows_namespace: false, shows_usage: false };
        let (cells, received) = (vec!["Normal".into(), "Pulled".into()], NOW.parse().unwrap());
        let item = Listed { metadata: Meta::default(), cells, printed_as: None, received };
        let row = ListedRow { item: item.into(), usage: None, layout: layout.into() };
        let lines: Vec<_> = row.detail().iter().skip(1).map(Line::to_string).collect();
        assert_eq!(lines, ["Type: Normal", "Message      Pulled"]);
    }

    #[test]
    fn the_secret_column_of_an_oauth_client_is_neither_shown_nor_searched() {
        let texts = |kind: Kind| {
            let headings = ["Name", "Secret"].map(|name| Heading { name: name.into(), ..Heading::default() });
            let layout =
                Layout { kind, headings: headings.into(), shows_namespace: false, shows_usage: false };
            let (cells, received) = (vec!["console".into(), "MARK".into()], NOW.parse().unwrap());
            let item = Listed { metadata: Meta::default(), cells, printed_as: None, received };
            let row = ListedRow { item: item.into(), usage: None, layout: layout.into() };
            [format!("{:?}", row.cells()), format!("{:?}", row.detail()), row.search_text()]
        };
        for text in texts(Kind::new("oauth.openshift.io", "OAuthClient")) {
            assert!(text.contains(HIDDEN) && !text.contains("MARK"), "{text}");
        }
        // Here the column holds a Secret's name.
        assert!(texts(Kind::new("cert-manager.io", "Certificate")).iter().all(|text| text.contains("MARK")));
    }
}
