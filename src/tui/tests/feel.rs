//! The help, the mouse, copying, the bell, and what holds on every screen.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use strum::VariantArray;

use super::*;
use crate::model::input::env::Env;
use crate::model::requests::action::Action;
use crate::tui::local_effect::{ClipboardText, LocalEffect};
use crate::tui::look::Keymap;
use crate::tui::screens::Pager;

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

fn live() -> Model {
    console(view(Link::Up, SourceState::Live, faults()))
}

fn with_keymap(mut model: Model, name: &str) -> Model {
    model.look.keymap = Keymap::load(Some(name), &Env::default()).unwrap();
    model
}

fn chord(model: &mut Model, letter: char) -> Vec<Effect> {
    model.update(Msg::Input(Input::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))))
}

fn type_in(model: &mut Model, text: &str) {
    text.chars().for_each(|letter| drop(press(model, KeyCode::Char(letter))));
}

/// Points at the first place where the screen shows `text`.
fn point(model: &mut Model, kind: MouseEventKind, text: &str) -> Vec<Effect> {
    let shown = screen(model, 80, 24);
    let (row, before) =
        (0..).zip(shown.lines()).find_map(|(row, line)| Some((row, line.split_once(text)?.0))).unwrap();
    let column = before.chars().count() as u16 - 1;
    model.update(Msg::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[test]
fn the_help_fits_80_by_24_in_every_pane_and_keymap() {
    for (name, down) in [("default", "j"), ("vim", "j"), ("emacs", "ctrl-n")] {
        for &pane in Pane::VARIANTS {
            let mut model = with_keymap(live(), name);
            model.pane = pane;
            type_in(&mut model, "?");
            let shown = screen(&mut model, 80, 24);
            assert!(!shown.contains(" more") && !shown.contains('…'), "{name}:\n{shown}");
            assert!(shown.contains(&format!("│ {down} ")) && shown.contains("quit"), "{name}:\n{shown}");
            assert_eq!(shown.contains("approve"), pane == Pane::Csr, "{shown}");
        }
    }
}

#[test]
fn the_long_help_explains_every_action() {
    let mut model = live();
    type_in(&mut model, "?");
    press(&mut model, KeyCode::Enter);
    let shown = screen(&mut model, 120, 200);
    for action in Action::VARIANTS {
        assert!(shown.contains(action.help()), "{action:?}");
    }
}

#[test]
fn a_search_scrolls_to_each_hit_and_letters_in_it_are_text() {
    let mut model = live();
    let lines = (0..200).map(|at| format!("line {at} {}", if at % 70 == 69 { "quota" } else { "" }).into());
    model.open(Pager::new("Text", lines.collect()), None);
    screen(&mut model, 80, 24);
    type_in(&mut model, "/quota");
    press(&mut model, KeyCode::Enter);
    for (key, line, place) in
        [("", 69, "1 of 2"), ("n", 139, "2 of 2"), ("n", 69, "1 of 2"), ("N", 139, "2 of 2")]
    {
        type_in(&mut model, key);
        let shown = screen(&mut model, 80, 24);
        assert!(shown.contains(&format!("line {line} quota")) && shown.contains(place), "{shown}");
    }
}

#[test]
fn the_mouse_selects_opens_and_switches_but_never_confirms() {
    let mut model = live();
    point(&mut model, CLICK, "世");
    assert_eq!(model.list().cursor(), 1);
    point(&mut model, MouseEventKind::ScrollUp, "FINDING");
    point(&mut model, CLICK, "The credential");
    assert!(model.list().cursor() == 0 && model.top().is_some());
    press(&mut model, KeyCode::Esc);
    point(&mut model, CLICK, "CSRs");
    assert_eq!(model.pane, Pane::Csr);

    let mut model = with_dialog();
    press(&mut model, KeyCode::Tab);
    for text in ["Confirm (y)", "Confirm (y)", "CSRs"] {
        assert_eq!(point(&mut model, CLICK, text), []);
    }
    assert!(model.pane == Pane::Findings && model.top().is_some());
}

#[test]
fn the_wheel_scrolls_the_detail_under_it_and_stops_at_its_end() {
    let detail = (0..40).map(|at| format!("line {at}.").into()).collect();
    let long =
        Row::new(PlainEntry { id: "a".into(), cells: vec!["a".into()], detail, ..PlainEntry::default() });
    let mut model = console(view(Link::Up, SourceState::Live, vec![long]));
    (0..30).for_each(|_| drop(point(&mut model, MouseEventKind::ScrollDown, "line")));
    assert!(screen(&mut model, 80, 24).contains("line 39."));
    point(&mut model, MouseEventKind::ScrollUp, "line");
    assert!(!screen(&mut model, 80, 24).contains("line 37."));
}

#[test]
fn a_copy_holds_no_more_than_the_screen() {
    let mut model = live();
    type_in(&mut model, "j");
    for opens in [false, true] {
        if opens {
            press(&mut model, KeyCode::Enter);
        }
        let [Effect::LocalEffect(LocalEffect::Copy(clipping))] = &press(&mut model, KeyCode::Char('c'))[..]
        else {
            panic!("nothing was copied")
        };
        assert_ne!(*clipping, ClipboardText::of([]));
        let text = format!("{clipping:?}");
        assert!(
            text.contains("robot:***@") && !text.contains("hunter2") && !text.contains("u{1b}"),
            "{text}"
        );
    }
}

#[test]
fn chords_work_while_typing() {
    let mut model = with_keymap(live(), "emacs");
    chord(&mut model, 's');
    type_in(&mut model, "wrong");
    assert_eq!(chord(&mut model, 'z'), [Effect::LocalEffect(LocalEffect::Suspend)]);
    assert_eq!(model.list().filter(), "wrong");
    chord(&mut model, 'g');
    assert!(!model.is_filtering && model.list().filter().is_empty());
}

#[test]
fn the_bell_rings_for_a_new_csr_only() {
    let rings = |is_on: bool| {
        let mut model = live();
        model.look.bell = is_on;
        let steps = [
            (SourceState::Loading, 1),
            (SourceState::Live, 3),
            (SourceState::Live, 2),
            (SourceState::Live, 3),
        ];
        steps.map(|(state, waiting)| {
            let mut view = Arc::unwrap_or_clone(view(Link::Up, state, vec![row("a", ""); waiting]));
            view.panes.swap(0, Pane::Csr.index());
            model.update(Msg::View(Arc::new(view))) == [Effect::LocalEffect(LocalEffect::Ring)]
        })
    };
    assert_eq!([rings(true), rings(false)], [[false, false, false, true], [false; 4]]);
}

#[test]
fn a_marked_context_shows_without_colour() {
    let mut model = live();
    model.look.warning = Some(ratatui::style::Color::Red);
    let context = format!("! {}", model.view.target.context);
    assert!(screen(&mut model, 80, 24).lines().next().unwrap().contains(&context));
}

#[test]
fn a_very_wide_terminal_has_the_detail_beside_the_rows() {
    let is_beside = |width| screen(&mut live(), width, 24).lines().nth(2).unwrap().contains("Why");
    assert_eq!([is_beside(160), is_beside(200)], [false, true]);
}

#[test]
fn no_size_breaks_the_help_the_picker_or_a_search() {
    let mut model = live();
    model.open(Pager::new("Text", vec!["世界".repeat(90).into()]), None);
    type_in(&mut model, "/界");
    model.open(crate::tui::screens::Themes::new(&model.look), None);
    model.open(crate::tui::screens::Help::new(Pane::Claims), None);
    model.look.ascii = true;
    for (width, height) in [(40, 12), (41, 13), (79, 23), (200, 12), (250, 70)] {
        assert!(screen(&mut model, width, height).is_ascii());
    }
}

#[test]
fn with_marks_the_footer_has_the_keys_of_the_marked_rows_and_not_of_the_selected_one() {
    let offering = |id: &str, action: Action| {
        Row::new(PlainEntry {
            id: id.to_owned(),
            cells: vec![id.into(), "-".into(), Cell::Age(None)],
            offers: vec![Offer::write(action, Request::ApproveVerified)],
            ..PlainEntry::default()
        })
    };
    let rows =
        vec![offering("a", Action::Approve), offering("b", Action::Approve), offering("c", Action::Pause)];
    let mut model = console(view(Link::Up, SourceState::Live, rows));
    type_in(&mut model, " j j");
    let shown = screen(&mut model, 80, 24);
    assert_eq!(["a approve", "P pause"].map(|hint| shown.matches(hint).count()), [1, 0], "{shown}");
    type_in(&mut model, "f");
    assert!(screen(&mut model, 80, 24).contains("That takes one row"));
    type_in(&mut model, ":approve b");
    press(&mut model, KeyCode::Enter);
    assert!(screen(&mut model, 80, 24).contains("takes no name"));
}
