//! A pane: its rows above, the selected row's detail below, and the truth about its sources.

use ratatui::layout::{Constraint, Layout, Rect};

use super::paint::{Painter, wrap_all};
use super::{outlook, table};
use crate::app::Link;
use crate::model::findings::pane::Pane;
use crate::model::requests::action::Action;
use crate::model::text::error::Exit;
use crate::model::text::{Line, Tone};
use crate::model::world::source::SourceState;
use crate::tui::model::Model;
use crate::tui::mouse::Target;

/// From this width on, the widest table still has room with the detail beside it.
const SIDE_BY_SIDE: u16 = 200;

/// Below this height the rows need the summary's line.
const ROOM_FOR_SUMMARY: u16 = 16;

pub fn draw(painter: &mut Painter, area: Rect, model: &mut Model) {
    let area = summary(painter, area, model);
    let outlook = outlook::lines(model);
    let text_width =
        (area.width - detail_beside(area).filter(|_| model.trail.is_empty()).unwrap_or(0)).saturating_sub(4);
    let (list, shown, title) = (model.list(), model.shown(), model.title(text_width.into()));
    let mut above = wrap_all(&troubles(model), text_width);
    if list.selected().is_none() {
        above.extend((!above.is_empty()).then(Line::default));
        above.extend(wrap_all(&[shown.report.banner.clone(), no_rows(model)].concat(), text_width));
        above.extend([Line::default()].into_iter().chain(outlook));
        let inner = painter.frame(area, &title);
        return painter.lines(inner, &above);
    }
    above.extend(shown.report.banner.iter().cloned());
    above.truncate(usize::from(area.height / 4).max(2));

    let needed = u16::try_from(list.len() + above.len() + 3).unwrap_or(u16::MAX);
    let [rows_area, detail_area] = if model.trail.is_empty() {
        split(area, needed, u16::try_from(above.len()).unwrap_or(0))
    } else {
        split_list(area, needed, model.lists_trouble())
    };
    let position = if needed > rows_area.height {
        format!("{} of {}", list.cursor() + 1, list.len())
    } else {
        String::new()
    };
    let inner = painter.frame(rows_area, &title);
    painter.footnote(rows_area, &position);
    painter.lines(inner, &above);
    let skipped = u16::try_from(above.len()).unwrap_or(0).min(inner.height);
    table::draw(
        painter,
        Rect::new(inner.x - 1, inner.y + skipped, inner.width + 2, inner.height - skipped),
        model,
    );

    let wanted = if outlook.is_empty() { 0 } else { u16::try_from(outlook.len() + 2).unwrap_or(u16::MAX) };
    let spare = Some(detail_area.height.saturating_sub(7)).filter(|&spare| spare > 3).unwrap_or(0);
    let [detail_area, outlook_area] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(wanted.min(spare))]).areas(detail_area);
    if !outlook_area.is_empty() {
        let inner = painter.frame(outlook_area, "Cluster");
        painter.lines(inner, &outlook);
    }
    if !detail_area.is_empty() {
        detail(painter, detail_area, model);
    }
}

/// Draws the summary line where it belongs and there is room. Returns the area below it.
fn summary(painter: &mut Painter, area: Rect, model: &Model) -> Rect {
    let line = model.view.pane(Pane::Cluster).report.summary.line(model.now);
    let belongs = matches!(model.pane, Pane::Findings | Pane::Cluster) && model.trail.is_empty();
    if !belongs || line.is_empty() || area.height < ROOM_FOR_SUMMARY {
        return area;
    }
    painter.line(Rect { height: 1, ..area }, &Line::from(" ").join(line));
    Rect { y: area.y + 1, height: area.height - 1, ..area }
}

/// The detail's width, if it stands beside the rows.
fn detail_beside(area: Rect) -> Option<u16> {
    (area.width >= SIDE_BY_SIDE).then_some(area.width / 5 * 2)
}

/// Above the detail, the rows get what they need, up to a share that leaves room for it.
fn split(area: Rect, needed: u16, banner: u16) -> [Rect; 2] {
    if let Some(width) = detail_beside(area) {
        return Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
    }
    let share = (area.height * if area.height < 30 { 5 } else { 6 } / 10).max(banner + 6);
    Layout::vertical([Constraint::Length(needed.min(share)), Constraint::Fill(1)]).areas(area)
}

/// A resource list has little detail. On a small screen that gives way to the rows, unless one of them is failing.
fn split_list(area: Rect, needed: u16, has_trouble: bool) -> [Rect; 2] {
    let rows = match area.height {
        16.. if has_trouble => needed.min(area.height - (area.height / 4).max(7)),
        30.. => needed.min(area.height - 7),
        _ if needed > area.height.saturating_sub(4) => area.height,
        _ => needed,
    };
    Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(area)
}

fn detail(painter: &mut Painter, area: Rect, model: &mut Model) {
    let is_listed = !model.trail.is_empty();
    let inner = painter.frame(area, if model.is_on_findings() { "Why" } else { "Detail" });
    let (Some(row), Some(lines)) = (model.list().selected().cloned(), model.detail()) else { return };
    model.pointer.targets.push((area, Target::Detail));
    if painter.paragraphs(inner, &lines, model.pointer.detail_top(row.id())) {
        let more = match is_listed {
            true if model.cause().is_some() => Action::Why,
            true => Action::Describe,
            false => Action::Open,
        };
        painter.footnote(area, &format!("{} for more", model.look.keymap.first(more)));
    }
}

/// Why the rows may be old or incomplete.
fn troubles(model: &Model) -> Vec<Line> {
    let shown = model.shown();
    match (&model.view.link, shown.gaps().next()) {
        _ if !model.trail.is_empty() => shown.gap_lines(model.now),
        (Link::Down(error), Some(gap)) if model.pane != Pane::Stackit => {
            vec![Line::state(Tone::Bad, format!("{}: ", gap.state.label(model.now))).join(error.to_string())]
        }
        (Link::NoCluster, _) if model.is_start_screen() || model.view.doubt(model.pane).is_none() => {
            Vec::new()
        }
        _ => shown.gap_lines(model.now),
    }
}

fn no_rows(model: &Model) -> Vec<Line> {
    let shown = model.shown();
    if model.is_start_screen() {
        start_screen(model)
    } else if !model.trail.is_empty() && model.list().total() == 0 {
        match shown.gaps().next() {
            Some(_) => Vec::new(),
            None if shown.is_not_installed() => vec![Line::toned(Tone::Dim, "not installed")],
            None => shown.report.empty.clone(),
        }
    } else if let Some(namespace) = model.namespace_in_sight()
        && model.list().total() > 0
        && model.list().filter().is_empty()
    {
        let key = model.look.keymap.first(Action::Namespace);
        vec![
            format!("No row here is in {namespace}, but there are others. {key} switches the namespace.")
                .into(),
        ]
    } else if model.list().total() > 0 && model.list().filter().is_empty() {
        vec![
            format!("No row is failing. {} shows them all.", model.look.keymap.first(Action::FailingOnly))
                .into(),
        ]
    } else if model.list().total() > 0 {
        vec!["No row matches the filter.".into()]
    } else if shown.gaps().any(|source| source.state == SourceState::Loading) {
        Vec::new()
    } else if let Some(doubt) = model.view.doubt(model.pane) {
        if doubt.exit == Exit::Usage {
            return vec![Line::check(Tone::Warn, doubt.to_string())];
        }
        let remedy = doubt.remedy.filter(|_| model.view.link == Link::NoCluster).map(Line::from);
        ["Cannot tell: there may be more than upkeel can read.".into()].into_iter().chain(remedy).collect()
    } else {
        let absent = shown.is_not_installed() && !matches!(model.pane, Pane::Findings | Pane::Cluster);
        let label = if model.pane == Pane::Stackit { "not configured" } else { "not installed" };
        absent.then(|| Line::toned(Tone::Dim, label)).into_iter().chain(shown.report.empty.clone()).collect()
    }
}

fn start_screen(model: &Model) -> Vec<Line> {
    let choice = |action, text: &str| {
        Line::toned(Tone::Accent, format!("  {:<7}", model.look.keymap.first(action))).join(text)
    };
    vec![
        Line::default(),
        Line::heading("There is no kubeconfig, so no cluster is being watched."),
        Line::default(),
        if model.is_demo {
            Line::default()
        } else {
            choice(Action::Open, "Try the demo, on simulated servers")
        },
        choice(Action::PaneStackit, "Open the STACKIT pane, which needs no cluster"),
        choice(Action::Install, "Install something"),
        choice(Action::Quit, "Quit"),
        Line::default(),
        "To use a cluster, log in with `oc login`, set KUBECONFIG, or pass --kubeconfig.".into(),
    ]
}
