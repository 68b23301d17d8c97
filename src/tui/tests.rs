//! Screens and key handling, on views that are made by hand.

mod feel;

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::jobs::{Job, Reply};
use super::model::{Effect, Model, Msg};
use super::screens::Input;
use super::{Ending, Look, draw};
use crate::app::{Link, Mode, Progress, SourceView, View};
use crate::domain::Report;
use crate::domain::testing::{NOW, World};
use crate::model::findings::pane::Pane;
use crate::model::objects::k8s::SECRET;
use crate::model::plans::journal::StepState;
use crate::model::plans::op::{Change, Op, Step};
use crate::model::plans::plan::{Observation, Plan};
use crate::model::requests::request::{Offer, Request};
use crate::model::rule::FindingId;
use crate::model::table::{Cell, Column, PlainEntry, Row, Table};
use crate::model::text::error::Error;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Need;
use crate::model::world::object::Pinned;
use crate::model::world::source::SourceState;

const COLUMNS: &[Column] =
    &[Column::new("FINDING", 40).fills(), Column::new("AFFECTS", 30).drop(1), Column::new("AGE", 3)];

fn row(id: &str, summary: &str) -> Row {
    let cells = vec![
        Line::check(Tone::Bad, summary).into(),
        "twenty Applications and a claim".into(),
        Cell::Age("2026-03-01T11:48:00Z".parse().ok()),
    ];
    let detail = vec![Line::field(
        "Message",
        format!("{summary}. {}", "It goes on for longer than one line. ".repeat(3)),
    )];
    Row::new(PlainEntry {
        id: id.to_owned(),
        cells,
        detail,
        offers: vec![Offer::fix(&FindingId(id.to_owned()))],
        ..PlainEntry::default()
    })
}

fn view(link: Link, state: SourceState, rows: Vec<Row>) -> Arc<View> {
    let mut view = View {
        link,
        target: World::new([]).target,
        platform: Some("OpenShift 4.21.3".to_owned()),
        ..View::default()
    };
    let badge = Some((Tone::Bad, rows.len()));
    view.panes[0].report = Arc::new(Report {
        table: Table::new(COLUMNS, rows),
        badge,
        empty: vec!["All clear".into()],
        ..Report::default()
    });
    view.panes[0].sources = vec![SourceView {
        name: "secrets".to_owned(),
        need: Need::Required,
        state,
        unreadable: Default::default(),
    }];
    Arc::new(view)
}

fn faults() -> Vec<Row> {
    vec![
        row("a", "The credential has the wrong URL"),
        row("b", "世界 \x1b[2J https://robot:hunter2@git.example.com"),
    ]
}

fn console(view: Arc<View>) -> Model {
    let mut model = Model::new(Look::standard(), view, Pane::Findings, Mode::Write, false);
    model.now = NOW.parse().unwrap();
    model
}

fn screen(model: &mut Model, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw::console(frame, model)).unwrap();
    terminal.backend().to_string()
}

fn press(model: &mut Model, code: KeyCode) -> Vec<Effect> {
    model.update(Msg::Input(Input::Key(KeyEvent::from(code))))
}

fn with_dialog() -> Model {
    let mut model = console(view(Link::Up, SourceState::Live, faults()));
    let [Effect::Start(id, Job::Plan(_))] = press(&mut model, KeyCode::Char('f'))[..] else {
        panic!("no plan was asked for")
    };
    let object = Pinned { object: SECRET.at("argocd", "charts"), uid: "u".into(), resource_version: None };
    let step = Step::new(
        "Correct the URL",
        Op::Patch { object, changes: vec![Change::secret_setting("url", "ghcr.io/a/b", "ghcr.io/a")] },
    );
    let plan = Plan { target: model.view.target.clone(), ..Plan::new("Repair the credential", vec![step]) };
    model.update(Msg::Reply(id, Reply::Planned(Ok(Arc::new(plan)))));
    model.update(Msg::Reply(id, Reply::Observed(vec![Observation::Needed])));
    model
}

#[test]
fn screens() {
    let live = || console(view(Link::Up, SourceState::Live, faults()));
    insta::assert_snapshot!("findings_80x24", screen(&mut live(), 80, 24));
    insta::assert_snapshot!("findings_160x48", screen(&mut live(), 160, 48));
    insta::assert_snapshot!("dialog_80x24", screen(&mut with_dialog(), 80, 24));

    let down = Link::Down(Error::cannot_tell("cannot reach the server").remedy("Check the network."));
    let stale = SourceState::Stale { since: "2026-03-01T11:59:48Z".parse().unwrap(), reason: String::new() };
    insta::assert_snapshot!("stale_80x24", screen(&mut console(view(down, stale, faults())), 80, 24));
    let forbidden = SourceState::Forbidden { reason: "needs list on secrets".to_owned() };
    insta::assert_snapshot!(
        "forbidden_80x24",
        screen(&mut console(view(Link::Up, forbidden, Vec::new())), 80, 24)
    );
}

#[test]
fn all_clear_is_said_only_when_everything_is_known() {
    let reason = String::new;
    for (state, is_clear) in [
        (SourceState::Live, true),
        (SourceState::not_installed(), true),
        (SourceState::Loading, false),
        (SourceState::Forbidden { reason: reason() }, false),
        (SourceState::NotCollected { reason: reason() }, false),
        (SourceState::Stale { since: NOW.parse().unwrap(), reason: reason() }, false),
    ] {
        let shown = screen(&mut console(view(Link::Up, state.clone(), Vec::new())), 80, 24);
        assert_eq!(
            (shown.contains("All clear"), shown.contains("● live")),
            (is_clear, is_clear),
            "{state:?}"
        );
    }
}

#[test]
fn no_size_breaks_a_screen() {
    let mut model = with_dialog();
    for (width, height) in (0..=84)
        .step_by(4)
        .flat_map(|width| [0, 1, 11, 12, 13, 24].map(|height| (width, height)))
        .filter(|(width, _)| *width > 0)
    {
        assert_eq!(screen(&mut model, width, height).lines().count(), usize::from(height));
    }
}

#[test]
fn a_dialog_confirms_only_on_purpose() {
    let runs = |inputs: Vec<Input>| {
        let mut model = with_dialog();
        inputs
            .into_iter()
            .flat_map(|input| model.update(Msg::Input(input)))
            .any(|effect| matches!(effect, Effect::Start(_, Job::Run(..))))
    };
    let keys = |codes: &[KeyCode]| codes.iter().map(|&code| Input::Key(code.into())).collect();
    assert!(runs(keys(&[KeyCode::Char('y')])) && runs(keys(&[KeyCode::Tab, KeyCode::Enter])));
    assert!(
        !runs(keys(&[KeyCode::Enter, KeyCode::Char('y')]))
            && !runs(keys(&[KeyCode::Esc, KeyCode::Char('y')]))
    );
    assert!(!runs(vec![Input::Paste("y\n".to_owned())]));
}

#[test]
fn a_key_never_reaches_a_row_that_slid_under_the_cursor() {
    let planned = |model: &mut Model| match &press(model, KeyCode::Char('f'))[..] {
        [Effect::Start(_, Job::Plan(Request::Fix(id)))] => Some(id.0.clone()),
        _ => None,
    };
    let after = |rows| {
        let mut model = console(view(Link::Up, SourceState::Live, faults()));
        model.update(Msg::View(view(Link::Up, SourceState::Live, rows)));
        model
    };
    assert_eq!(planned(&mut after([vec![row("new", "")], faults()].concat())).as_deref(), Some("a"));
    let mut model = after(faults().split_off(1));
    assert_eq!([planned(&mut model), planned(&mut model)], [None, Some("b".to_owned())]);
}

#[test]
fn after_a_repair_the_selection_is_back_at_the_top() {
    let mut model = with_dialog();
    for rows in [vec![row("b", "")], vec![row("c", ""), row("b", "")]] {
        model.update(Msg::View(view(Link::Up, SourceState::Live, rows)));
    }
    press(&mut model, KeyCode::Esc);
    model.update(Msg::View(view(
        Link::Up,
        SourceState::Live,
        vec![row("d", ""), row("c", ""), row("b", "")],
    )));
    assert_eq!(model.list().selected().unwrap().id(), "c");
}

#[test]
fn quitting_during_a_write_asks_first() {
    let mut model = with_dialog();
    press(&mut model, KeyCode::Char('y'));
    assert_eq!(press(&mut model, KeyCode::Char('q')), []);
    assert_eq!(press(&mut model, KeyCode::Char('q')), [Effect::End(Ending::Quit)]);
}

#[test]
fn quitting_does_not_ask_once_every_write_is_made() {
    let mut model = with_dialog();
    let [Effect::Start(id, _)] = press(&mut model, KeyCode::Char('y'))[..] else { panic!("it did not run") };
    let done = Progress::Step { index: 0, state: StepState::Done { written: None } };
    model.update(Msg::Reply(id, Reply::Progress(done)));
    assert_eq!(press(&mut model, KeyCode::Char('q')), [Effect::End(Ending::Quit)]);
}
