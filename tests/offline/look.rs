//! Themes, keymaps and the terminal's own features, through a pseudo-terminal.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::support::{Terminal, Upkeel, eventually};

const BINARY: &str = env!("CARGO_BIN_EXE_upkeel");
const MOUSE_ON: &str = "\x1b[?1000h";

/// The parameters of every colour and emphasis that was written.
fn styles(console: &Terminal) -> Vec<String> {
    let style = |code: &str| {
        let (parameters, rest) = code.split_at(code.find(|c: char| c.is_ascii_alphabetic())?);
        rest.starts_with('m').then(|| parameters.to_owned())
    };
    console.transcript().split("\x1b[").filter_map(style).collect()
}

fn clipboard(console: &Terminal) -> String {
    let transcript = console.transcript();
    let encoded = transcript.rsplit_once("\x1b]52;c;").unwrap().1.split('\x1b').next().unwrap();
    String::from_utf8(STANDARD.decode(encoded).unwrap()).unwrap()
}

#[test]
fn a_terminal_is_sent_only_the_colours_and_characters_that_it_has() {
    let sent = |name, value| {
        let mut console =
            Upkeel::default().env(name, value).console("demo healthy --theme dracula --no-mouse");
        console.shows("DEMO").press("?").shows("quit");
        assert!(!console.transcript().contains(MOUSE_ON));
        (styles(&console).join(" "), console.transcript().is_ascii())
    };
    assert!(sent("COLORTERM", "truecolor").0.contains("48;2;40;42;54"));
    let (indexed, is_ascii) = sent("LANG", "C");
    assert!(indexed.contains("38;5;") && !indexed.contains("8;2;") && is_ascii, "{indexed}");
    let (basic, is_ascii) = sent("TERM", "linux");
    assert!(basic.contains("97;40") && !basic.contains("8;") && !is_ascii, "{basic}");
    let (none, _) = sent("NO_COLOR", "1");
    assert!(
        none.split([' ', ';']).all(|code| code.parse().map_or(true, |code: u8| code < 30 || code % 10 == 9))
    );
    assert!(none.split(' ').any(|code| code == "7"), "the selection is reversed: {none}");
}

#[test]
fn the_picker_tries_a_k9s_skin_and_saves_it() {
    let upkeel = Upkeel::default().env("COLORTERM", "truecolor");
    let upkeel = upkeel.clone().env("K9S_CONFIG_DIR", upkeel.home().join("k9s"));
    upkeel.write("k9s/skins/mine.yaml", "k9s:\n  body: {fgColor: ivory, bgColor: '#010203'}\n");
    upkeel.write("themes/torn.yaml", "good: green\nbad: rde\n");
    let settings = upkeel.write("settings.yaml", "# kept\nmouse: false\n");
    let mut console = upkeel.console("demo healthy");
    console
        .shows("DEMO")
        .press("\x14")
        .shows_row(&["▶ default", "in use"])
        .press("Gk")
        .shows_row(&["▶ torn", "broken"]);
    console.press("j").shows("▶ k9s:mine");
    assert!(console.transcript().contains("48;2;1;2;3") && !console.transcript().contains(MOUSE_ON));
    console.press("\x13").shows("Saved in");
    assert_eq!(std::fs::read_to_string(settings).unwrap(), "# kept\nmouse: false\ntheme: \"k9s:mine\"\n");
    assert!(upkeel.console("demo healthy").shows("DEMO").transcript().contains("48;2;1;2;3"));
}

#[test]
fn a_mistake_in_a_theme_or_keymap_ends_it_before_anything_starts() {
    let upkeel = Upkeel::default();
    upkeel.write("keys.yaml", "version: 1\ndeny: a\naprove: Z\nfix: a\n");
    upkeel.write("themes/mine.yaml", "version: 1\n\nbad: rde\n");
    upkeel.run("demo --keymap keys.yaml").exits(2).says("keys.yaml:2: deny").says("keys.yaml:3: aprove");
    upkeel.run("demo --theme mine").exits(2).says("mine.yaml:3: bad");
    upkeel.run("check --demo --theme mine").exits(2).says("mine.yaml:3: bad");
    upkeel.run("--keymap nano").exits(2).says("default, vim, emacs");
}

#[test]
fn a_run_can_be_copied_from_the_journal() {
    let mut console = Upkeel::default().console("demo --pane csr");
    console.shows("● live").shows_row(&["▶", "worker-2", "verified"]);
    console.press("a").shows("[ Cancel ]").press("y").shows("Done: Approve");
    console.press("H").shows("Journal").shows_row(&["▶", "done", "Approve"]).press("c").shows("Copied");
    let copied = clipboard(&console);
    assert!(copied.starts_with("Approve") && copied.contains("worker-2"), "{copied}");
}

#[test]
fn the_mouse_a_paste_and_a_copy_reach_the_console_and_a_secret_stays_masked() {
    let mut console = Upkeel::default().console("demo --keymap vim");
    console.shows("● live").shows_row(&["▶", "ksp-up-registry-auth"]);
    console.press("Y").shows("kind: Secret").press("y").shows("Copied");
    let copied = clipboard(&console);
    let password = copied.lines().find(|line| line.trim_start().starts_with("password:")).unwrap();
    assert!(copied.contains("kind: Secret") && password.contains("***"), "{copied}");

    console.press("\x0f").stops_showing("kind: Secret");
    let tabs = console.screen().lines().nth(1).unwrap().to_owned();
    let column = tabs.split_once("CSRs").unwrap().0.chars().count() + 1;
    console
        .press(&format!("\x1b[<0;{column};2M\x1b[<0;{column};2m"))
        .shows_row(&["▶", "worker-2", "verified"]);
    console.press("\x1b[<65;10;6M").shows_row(&["▶", "csr-q6r4s"]).press("y").shows("Copied csr-q6r4s");
    assert_eq!(clipboard(&console), "csr-q6r4s");

    console.press("3i").shows("ctrl-u clear").stops_showing("loading");
    console.press("\x15\x1b[200~pasted-q\n\x1b[201~").shows("pasted-q");
    assert_eq!(console.press("\x03\x03").exit_code(), 0);
    assert!(console.is_restored());
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let upkeel = Upkeel::default().env("PS1", "ready> ");
    let mut shell = Terminal::of_program(&upkeel, "sh", "-i", (80, 24));
    shell.shows("ready>").press(&format!("'{BINARY}' demo healthy\r")).shows("No findings");
    shell.press("\x1a").shows("Stopped");
    eventually("the terminal is as it was", || shell.is_restored());
    shell.press("bg; echo every-$((6*7))-key\r").shows("every-42-key");
    shell.resize(100, 30).press("fg\r").shows("No findings").press("4").shows("╭ CSRs");
    assert!(!shell.is_restored() && shell.screen().lines().nth(2).unwrap().chars().count() == 100);
    shell
        .press("q")
        .until("the shell asks again", |screen| screen.trim_end().ends_with("ready>"))
        .press("exit $?\r");
    assert_eq!(shell.exit_code(), 0);
}
