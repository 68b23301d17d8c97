//! Does what docs/tutorial.md says, and expects what it shows. Every link of the manual must lead somewhere too.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use pulldown_cmark::{Event, Parser, Tag};
use regex_lite::Regex;

use crate::support::{BINARY, Terminal, Upkeel, eventually};

fn root() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from)
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn section(heading: &str) -> String {
    let page = read(&root().join("docs/tutorial.md"));
    page.split("\n## ").find(|section| section.starts_with(heading)).unwrap().to_owned()
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn shell(upkeel: &Upkeel, script: &str) -> Command {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), upkeel.vars["PATH"].display());
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).env_clear().envs(&upkeel.vars).env("PATH", path);
    shell.current_dir(upkeel.home()).stdin(Stdio::null());
    shell
}

/// A `…` stands for any lines when it is alone, and otherwise for any part of its line.
fn pattern(shown: &[&str]) -> Regex {
    let lines = shown.iter().map(|line| match *line {
        "…" => "(.*\n)*".to_owned(),
        _ => regex_lite::escape(line).replace('…', ".*") + "\n",
    });
    Regex::new(&format!("^{}$", lines.collect::<String>())).unwrap()
}

struct Servers(Child);

impl Drop for Servers {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn the_keys_lead_to_the_screens_that_the_tutorial_names() {
    let text = section("In the console");
    let arguments = blocks(&text, "sh")[0].strip_prefix("upkeel ").unwrap();
    let mut console = Terminal::open(&Upkeel::default(), arguments, (80, 24));
    console.shows("● live");
    for row in text.lines().filter(|line| line.starts_with('|')).skip(2) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        console.press(cells[1]).shows(cells[3]);
    }
    assert_eq!(console.exit_code(), 0);
}

#[test]
fn the_commands_print_what_the_tutorial_shows() {
    let (text, upkeel) = (section("From a shell"), Upkeel::default());
    let _servers = Servers(shell(&upkeel, &format!("exec {}", blocks(&text, "sh")[0])).spawn().unwrap());
    eventually("the demo is ready", || {
        std::fs::read_to_string(upkeel.home().join("demo.env")).is_ok_and(|text| text.contains("# ready"))
    });

    let session = format!("\n{}", blocks(&text, "console").concat());
    let steps: Vec<Vec<_>> = session.split("\n$ ").skip(1).map(|step| step.lines().collect()).collect();
    assert!(steps.len() > 1, "the tutorial has no commands");
    // One shell runs them all, and each command sees the exit code of the one before.
    let script: Vec<_> =
        steps.iter().map(|step| format!("{}\ncode=$?; printf '\\0'; (exit $code)\n", step[0])).collect();
    let output = shell(&upkeel, &format!("exec 2>&1\n{}", script.concat())).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let printed: Vec<_> = output.split_terminator('\0').collect();
    assert_eq!(printed.len(), steps.len(), "{output}");
    for (step, printed) in steps.iter().zip(printed) {
        assert!(pattern(&step[1..]).is_match(printed), "`{}` printed:\n{printed}", step[0]);
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    read(page).lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        words.trim().to_lowercase().replace(' ', "-") == anchor
    })
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_its_heading() {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut broken = Vec::new();
    for page in docs.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name))) {
        for event in Parser::new(&read(&page)) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&*dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_sound = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            if !is_sound && !dest_url.contains("://") {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
