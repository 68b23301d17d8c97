use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use proptest::prelude::*;
use ratatui::style::{Modifier, Style};
use strum::VariantArray;

use super::colour::{READABLE, Rgb, is_basic};
use super::keymap::KEYMAPS;
use super::*;
use crate::config::Colours;
use crate::model::requests::action::Action;
use crate::model::seeded;

const STATES: [Role; 3] = [Role::Good, Role::Warn, Role::Bad];

fn load(theme: &str, keymap: &str) -> Result<Look> {
    let dir = tempfile::tempdir().unwrap();
    let [theme, keymap] = [("t.yaml", theme), ("k.yaml", keymap)].map(|(name, text)| {
        std::fs::write(dir.path().join(name), text).unwrap();
        Some(dir.path().join(name).display().to_string())
    });
    let wanted =
        Appearance { theme, keymap, colours: Colours::Truecolor, ascii: false, mouse: true, bell: false };
    Look::load(&wanted, &Env::default())
}

fn built_in(colours: Colours) -> impl Iterator<Item = Theme> {
    THEMES.built_in.iter().map(move |(name, _)| Theme::load(Some(name), colours, &Env::default()).unwrap())
}

/// The role as it reaches the screen.
fn drawn(theme: &Theme, role: Role) -> Style {
    theme.style(Role::Text).patch(theme.style(role))
}

fn contrast(style: Style) -> Option<f32> {
    Some(Rgb::of(style.fg?)?.contrast(Rgb::of(style.bg?)?))
}

#[test]
fn every_file_in_the_two_folders_is_built_in() {
    for collection in [THEMES, KEYMAPS] {
        let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(collection.folder)).unwrap();
        assert_eq!(files.count(), collection.built_in.len(), "{}", collection.folder);
    }
}

/// A new default key that vim or emacs uses for something else fails here.
#[test]
fn in_every_keymap_every_action_has_a_key_of_its_own() {
    for (name, _) in KEYMAPS.built_in {
        let keymap = Keymap::load(Some(name), &Env::default()).unwrap();
        for &action in Action::VARIANTS {
            let is_whole =
                keymap.press(action).is_some() && !action.label().is_empty() && !action.help().is_empty();
            assert!(is_whole, "{name}: {action:?}");
        }
    }
}

#[test]
fn every_text_is_readable_in_full_colour_and_in_256() {
    // The default has no colours of its own to measure.
    for theme in built_in(Colours::Truecolor).skip(1).chain(built_in(Colours::Indexed).skip(1)) {
        for &role in Role::VARIANTS {
            let least = match role {
                Role::Border => 1.9,
                _ if theme.name() == "high-contrast" => 7.0,
                _ => READABLE,
            };
            let found = contrast(drawn(&theme, role)).unwrap();
            assert!(found >= least, "{} in {}: {role:?} has {found}", theme.name(), theme.colours());
        }
    }
}

#[test]
fn with_fewer_colours_nothing_vanishes_and_states_stay_apart() {
    for theme in [Colours::Indexed, Colours::Basic, Colours::None].into_iter().flat_map(built_in) {
        let (name, text) = (format!("{} in {}", theme.name(), theme.colours()), drawn(&theme, Role::Text));
        for style in Role::VARIANTS.iter().map(|&role| drawn(&theme, role)) {
            let is_allowed = |colour: &Color| match theme.colours() {
                Colours::None => false,
                Colours::Basic => is_basic(*colour),
                _ => !matches!(colour, Color::Rgb(..)),
            };
            assert!(style.fg.iter().chain(&style.bg).all(is_allowed), "{name}: {style:?}");
            assert!(style.fg.is_none() || style.fg != style.bg, "{name}: {style:?}");
        }
        for style in
            [Role::Selected, Role::Hit, Role::CurrentHit, Role::Badge].map(|role| drawn(&theme, role))
        {
            assert!(
                style.bg != text.bg || style.add_modifier.contains(Modifier::REVERSED),
                "{name}: {style:?}"
            );
        }
        let [good, warn, bad] = STATES.map(|role| drawn(&theme, role).fg);
        assert!(theme.colours() == Colours::None || (good != warn && warn != bad && bad != good), "{name}");
    }
}

#[test]
fn the_colour_blind_theme_keeps_states_apart_where_another_does_not() {
    // Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia, on linear RGB.
    const EYES: [[[f32; 3]; 3]; 3] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    let least_distance = |name, colours| {
        let theme = Theme::load(Some(name), colours, &Env::default()).unwrap();
        let distances = EYES.iter().flat_map(|eye| {
            let seen = STATES.map(|role| {
                let light = Rgb::of(theme.style(role).fg.unwrap()).unwrap().linear();
                let seen =
                    eye.map(|row| row.iter().zip(light).map(|(share, light)| share * light).sum::<f32>());
                color::OpaqueColor::<color::LinearSrgb>::new(seen.map(|light| light.clamp(0.0, 1.0)))
                    .convert::<color::Oklab>()
            });
            [0, 1, 2].map(|at| seen[at].difference(seen[(at + 1) % 3]))
        });
        distances.fold(f32::MAX, f32::min)
    };
    for colours in [Colours::Truecolor, Colours::Indexed] {
        let distances = ["colour-blind", "dark"].map(|name| least_distance(name, colours));
        assert!(distances[0] > 0.15 && distances[1] < 0.15, "{distances:?}");
    }
}

#[test]
fn the_version_1_samples_override_in_part() {
    let theme = include_str!("../../../tests/samples/theme-v1.yaml");
    let look = load(theme, include_str!("../../../tests/samples/keymap-v1.yaml")).unwrap();
    assert_eq!(look.theme.style(Role::Bad).fg, Some(Color::Rgb(0xd7, 0, 0x5f)));
    assert_eq!(look.theme.style(Role::Selected).bg, Some(Color::Indexed(24)));
    assert_eq!(look.theme.style(Role::Good).fg, Some(Color::Green));
    assert_eq!(look.keymap.names(Action::Fix), ["f9", "alt-f"]);
    assert_eq!(look.keymap.action(KeyEvent::from(KeyCode::Char('f'))), None);
    assert_eq!(look.keymap.action(KeyEvent::from(KeyCode::Char('a'))), Some(Action::Approve));
}

#[test]
fn a_file_can_build_on_another_and_swap_or_free_keys() {
    let look =
        load("base: dracula\ngood: blue", "base: emacs\napprove: D\ndeny: a\nfix: []\nquit: f").unwrap();
    assert_eq!(look.theme.style(Role::Text).bg, Some(Color::Rgb(0x28, 0x2a, 0x36)));
    assert_eq!(look.theme.style(Role::Good).fg, Some(Color::Blue));
    let action = |letter, modifiers| look.keymap.action(KeyEvent::new(KeyCode::Char(letter), modifiers));
    assert_eq!(action('D', KeyModifiers::SHIFT), Some(Action::Approve));
    assert_eq!(action('f', KeyModifiers::NONE), Some(Action::Quit));
    assert_eq!(action('n', KeyModifiers::CONTROL), Some(Action::Down));
    assert_eq!(action('7', KeyModifiers::CONTROL), Some(Action::Undo), "a terminal sends ctrl-/ so");
}

#[test]
fn a_key_of_ones_own_beats_a_default() {
    let keymap = load("base: dark", "base: vim\nfix: Z\ndeny: ctrl-u\nundo: y").unwrap().keymap;
    assert_eq!(keymap.action(KeyCode::Char('Z').into()), Some(Action::Fix));
    assert_eq!(keymap.names(Action::Deallocate), [""; 0]);
    assert!(!keymap.names(Action::PageUp).contains(&"ctrl-u") && keymap.press(Action::PageUp).is_some());
    assert!(keymap.is(Action::Confirm, KeyCode::Char('y').into()), "no dialog reads `undo`");
}

#[test]
fn a_k9s_skin_gives_each_state_the_colour_that_means_it() {
    let skin = "ink: &ink '#eeeeee'\nk9s:\n  body: {fgColor: *ink, bgColor: '#101010'}\n  frame:\n    status:\n      \
                addColor: dodgerblue\n      modifyColor: greenyellow\n      highlightColor: lime\n      \
                errorColor: red\n      completedColor: '#181818'\n  views:\n    table: {cursorFgColor: default}\n";
    let theme = load(skin, "").unwrap().theme;
    assert_eq!(
        theme.style(Role::Text),
        Style::new().fg(Color::Rgb(238, 238, 238)).bg(Color::Rgb(16, 16, 16))
    );
    assert_eq!(
        STATES.map(|role| theme.style(role).fg),
        [Color::Rgb(173, 255, 47), Color::Yellow, Color::LightRed].map(Some)
    );
    assert!(contrast(drawn(&theme, Role::Dim)).unwrap() >= 3.5, "a faint colour is made stronger");
    assert!(theme.style(Role::Selected).add_modifier.contains(Modifier::REVERSED));
}

#[test]
fn mistakes_name_the_file_the_line_and_the_cure() {
    for (theme, keymap, place, says) in [
        ("good: green\nbad: rde\n", "", "t.yaml:2:", "colour"),
        ("good: green\nbad: #ff0000\n", "", "t.yaml:2:", "in quotes"),
        ("good: green\nbad: '#ffé00'\n", "", "t.yaml:2:", "colour"),
        ("good: green\nbda: red\n", "", "t.yaml:2:", "bad"),
        ("good: green\nbase: drak\n", "", "t.yaml:2:", "dark"),
        ("k9s:\n  body:\n    fgColor: blurple\n", "", "t.yaml:3:", "colour"),
        ("k9s:\n  refreshRate: 2\n", "", "t.yaml:1:", "not a skin"),
        ("", "fix: f\naprove: Z\n", "k.yaml:2:", "approve"),
        ("", "approve: a\ndeny: a\n", "k.yaml:2:", "approve"),
        ("", "open: enter\nconfirm: enter\n", "k.yaml:2:", "open"),
        ("", "next-pane: tab\ndeny: ctrl-i\n", "k.yaml:2:", "next-pane"),
        ("", "fix: f\ndeny: ctrl-c\n", "k.yaml:2:", "always quits"),
        ("", "fix: f\ndeny: ctrl-1\n", "k.yaml:2:", "cannot send"),
        ("", "aprove: Z\ndeny:\n- f2\n- hyper-x\n", "k.yaml:4:", "not a key"),
    ] {
        let message = load(theme, keymap).err().unwrap().to_string();
        assert!(message.split_once(place).is_some_and(|(_, rest)| rest.contains(says)), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn readable_text_stays_readable_in_256_colours(front: [u8; 3], back: [u8; 3]) {
        let [fg, bg] = [front, back].map(|[red, green, blue]| Color::Rgb(red, green, blue));
        let style = Style::new().fg(fg).bg(bg);
        let after = contrast(degrade::degrade(style, style, Colours::Indexed)).unwrap();
        prop_assert!(after >= contrast(style).unwrap().min(READABLE));
    }
}
