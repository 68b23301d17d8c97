//! Draws the fleet: its clusters, their findings, and the selected row's detail.

use jiff::Timestamp;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::board::{Board, Section};
use crate::app::Mode;
use crate::app::fleet::State;
use crate::model::findings::finding::Severity;
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone, count};
use crate::tui::draw::paint::{Painter, width};
use crate::tui::draw::{SLOWEST_TICK, bars, has_room, table};
use crate::tui::look::{Role, ascii};
use crate::tui::screens::{Hint, Screen, Ui};

/// Two borders and the headings.
const AROUND_ROWS: u16 = 3;
/// Below this height the rows need the detail's room.
const ROOM_FOR_DETAIL: u16 = 18;

pub fn board(frame: &mut Frame, board: &mut Board, now: Timestamp) {
    board.targets.clear();
    board.tick = SLOWEST_TICK;
    parts(frame, board, now);
    if board.look.ascii {
        ascii::restrict(frame.buffer_mut());
    }
}

fn parts(frame: &mut Frame, board: &mut Board, now: Timestamp) {
    let (area, look) = (frame.area(), board.look.clone());
    let mut painter = Painter::new(frame, &look);
    if !has_room(&mut painter, area) {
        return;
    }
    let row = Constraint::Length(1);
    let status = Constraint::Length(board.notice.is_some().into());
    let [top, body, status, footer] = Layout::vertical([row, Constraint::Fill(1), status, row]).areas(area);
    header(&mut painter, top, board);

    let lower = if board.chosen.is_some() { Section::Choice } else { Section::Findings };
    let [clusters, findings, detail_area] =
        split(body, [Section::Clusters, lower].map(|it| board.list(it).total()));
    section(&mut painter, clusters, board, Section::Clusters, now);
    section(&mut painter, findings, board, lower, now);
    if !detail_area.is_empty() {
        detail(&mut painter, detail_area, board);
    }
    if let Some(notice) = &board.notice {
        painter.line(status, &Line::from(" ").join(notice.clone()));
    }
    let ui = Ui { look: &look, mode: Mode::ReadOnly };
    if board.is_filtering {
        painter.field(footer, &Line::toned(Tone::Accent, " /").join(board.list(board.focus).filter()));
    } else {
        bars::hints(&mut painter, footer, hints(board, &ui));
    }
    if let Some(pager) = &mut board.pager {
        pager.draw(frame, body, &ui);
    }
}

/// Each list gets what it needs, up to half of what the detail leaves.
fn split(area: Rect, rows: [usize; 2]) -> [Rect; 3] {
    let [clusters, findings] =
        rows.map(|rows| u16::try_from(rows.max(1)).unwrap_or(u16::MAX).saturating_add(AROUND_ROWS));
    let detail = if area.height < ROOM_FOR_DETAIL { 0 } else { area.height / 4 };
    let room = area.height - detail;
    let clusters = clusters.min(room.saturating_sub(findings).max(room.div_ceil(2)));
    let findings = if detail == 0 { room - clusters } else { findings.min(room - clusters) };
    Layout::vertical([Constraint::Length(clusters), Constraint::Length(findings), Constraint::Fill(1)])
        .areas(area)
}

fn header(painter: &mut Painter, area: Rect, board: &Board) {
    let standings = || board.clusters.iter().map(|cluster| &cluster.standing);
    // As in `check`, each cluster counts once.
    let (failing, others): (Vec<_>, Vec<_>) = standings().partition(|it| it.count(Severity::Error) > 0);
    let among = |is: fn(&State) -> bool| others.iter().filter(|it| is(&it.state)).count();
    let tallies = [
        (Tone::Bad, "failing", failing.len()),
        (Tone::Warn, "cannot be told", among(|state| state.problem().is_some())),
        (Tone::Dim, "loading", among(|state| matches!(state, State::Connecting | State::Loading))),
        (Tone::Good, "with no error", among(|state| *state == State::Live)),
    ];
    let tallies = tallies.into_iter().filter(|(.., number)| *number > 0);
    let state = tallies
        .fold(Line::default(), |line, (tone, word, number)| line.and(tone, format!("  {number} {word}")));
    let state = match standings().map(|it| it.muted()).sum() {
        0 => state.join(" "),
        muted => state.and(Tone::Dim, format!("  {} ", count(muted, "muted finding"))),
    };
    let rest = painter.text(area, " upkeel ", Role::Key);
    let rest = painter
        .line(rest, &Line::heading(" fleet ").join(format!(" {}", count(board.clusters.len(), "cluster"))));
    let used = width(&state).min(rest.width);
    painter.line(Rect { x: rest.right() - used, width: used, ..rest }, &state);
}

fn section(painter: &mut Painter, area: Rect, board: &mut Board, section: Section, now: Timestamp) {
    let list = board.list(section);
    let mut title = match &board.chosen {
        _ if section == Section::Clusters => "Clusters".to_owned(),
        Some(fault) => format!("On which cluster? {}", fault.summary()),
        None => "Findings".to_owned(),
    };
    if !list.filter().is_empty() {
        title += &format!(" /{} ({} of {})", list.filter(), list.len(), list.total());
    }
    let inner = painter.frame(area, &title);
    if list.selected().is_none() {
        painter.line(inner, &no_rows(board, section));
        return;
    }
    if list.len() >= usize::from(inner.height) {
        painter.footnote(area, &format!("{} of {}", list.cursor() + 1, list.len()));
    }
    let (rows, has_focus) =
        (Rect { x: inner.x - 1, width: inner.width + 2, ..inner }, board.focus == section);
    let drawn = table::rows(painter, rows, board.list_mut(section), section.columns(), now, has_focus);
    board.tick = board.tick.min(drawn.tick);
    board.targets.extend(drawn.places.into_iter().map(|(place, row)| (place, section, row)));
}

fn no_rows(board: &Board, section: Section) -> Line {
    let unknown = board.clusters.iter().filter(|cluster| cluster.standing.state != State::Live).count();
    let muted: usize = board.clusters.iter().map(|cluster| cluster.standing.muted()).sum();
    match unknown {
        _ if board.list(section).total() > 0 => "No row matches the filter.".into(),
        0 if muted > 0 => {
            format!("None is open, and {muted} muted. A cluster's detail lists its own.").into()
        }
        0 => Line::check(Tone::Good, "No findings. Everything that upkeel checks is in order."),
        _ => Line::check(
            Tone::Warn,
            format!("None so far, with {} not fully read.", count(unknown, "cluster")),
        ),
    }
}

fn detail(painter: &mut Painter, area: Rect, board: &Board) {
    let inner = painter.frame(area, if board.focus == Section::Clusters { "Detail" } else { "Why" });
    let lines = board.list(board.focus).selected().map(|row| row.detail()).unwrap_or_default();
    if painter.paragraphs(inner, &lines, &mut 0) {
        painter.footnote(area, &format!("{} for more", board.look.keymap.first(Action::Why)));
    }
}

fn hints(board: &Board, ui: &Ui) -> Vec<Hint> {
    if let Some(pager) = &board.pager {
        let copy = ui.hint(Action::Copy, "copy");
        return pager.hints(ui).into_iter().filter(|hint| *hint != copy).collect();
    }
    let other = if board.focus == Section::Clusters { "findings" } else { "clusters" };
    let back = match board.list(board.focus).filter() {
        "" => (board.has_way_back || board.chosen.is_some()).then_some((Action::Back, "back")),
        _ => Some((Action::Back, "clear filter")),
    };
    let first = [(Action::Open, "open"), (Action::NextPane, other)].into_iter().chain(back);
    let rest =
        [(Action::Filter, "filter"), (Action::Why, "why"), (Action::Help, "help"), (Action::Quit, "quit")];
    first.chain(rest).map(|(action, label)| ui.hint(action, label)).collect()
}
