//! The command line as it describes itself: examples, the name that it was called by, completions and man pages.

#[cfg(test)]
mod tests;

use std::path::Path;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;
use super::output::Output;
use crate::app::output::{self, OutputFile, Syntax};
use crate::model::text::error::{Error, Exit, Result};

const EXAMPLES_HEADING: &str = "Examples:";

/// For each command that has none in its own definition.
const EXAMPLES: &[(&str, &[&str])] = &[
    ("demo", &["demo", "demo fresh --pane jumpstarter", "demo --serve"]),
    (
        "check",
        &[
            "check",
            "check --context production -o json",
            "check --all-contexts -o junit",
            "check --from ./must-gather",
        ],
    ),
    ("get", &["get cluster", "get csr", "get argocd --probe", "get stackit -o json"]),
    ("trace", &["trace", "trace kubestackplus/platform -n ksp-system --failing", "trace provider --watch"]),
    (
        "approve",
        &[
            "approve csr-8b2mq",
            "approve --verified --dry-run",
            "approve --verified --watch --expect-node worker-3=10.0.0.23 --yes",
        ],
    ),
    (
        "why",
        &["why deployment/web -n shop", "why co/ingress -o json", "why node/worker-1 --from ./must-gather"],
    ),
    ("changes", &["changes", "changes --since 24h -n shop", "changes --from ./must-gather -o json"]),
    ("fleet", &["fleet", "fleet production lab"]),
    (
        "node",
        &[
            "node drain worker-1 --ignore-daemonsets --dry-run",
            "node uncordon worker-1",
            "node replace worker-2",
        ],
    ),
    ("top", &["top nodes", "top pods -n shop"]),
    ("rollback", &["rollback deployment/web -n shop"]),
    ("cronjob", &["cronjob run backup -n shop", "cronjob suspend backup -n shop"]),
    ("force-delete", &["force-delete db-0 -n shop"]),
    ("deny", &["deny csr-q6r4s"]),
    ("fix", &["fix csr.serving-pending/worker-2 --dry-run", "fix csr.serving-pending/worker-2 --yes"]),
    ("init", &["init platform lab", "init sco ./sco --template"]),
    ("cost", &["cost", "cost -f lab -o json"]),
    ("validate", &["validate ./sco", "validate jumpstarter.yaml -o json"]),
    (
        "install",
        &[
            "install platform -f lab",
            "install sco -f ./sco --dry-run",
            "install jumpstarter -f jumpstarter.yaml --yes",
        ],
    ),
    ("uninstall", &["uninstall jumpstarter --dry-run", "uninstall sco --yes --confirm cluster-a"]),
    ("snapshot", &["snapshot ./before-upgrade", "check --from ./before-upgrade"]),
    ("history", &["history", "history --context production -o json"]),
    ("undo", &["undo 20260301-120000-b01d5 --dry-run"]),
    ("config", &["config", "config --context production -o json"]),
    ("completion", &["completion bash > upkeel.bash", "completion zsh"]),
    ("man", &["man | man -l -", "man ~/.local/share/man/man1"]),
];

const ENVIRONMENT: &[(&str, &str)] = &[
    ("KUBECONFIG", "The kubeconfig files, as for kubectl. upkeel never writes them."),
    ("UPKEEL_CONFIG_DIR", "The folder of settings.yaml, themes and keymaps. `upkeel config` shows it."),
    ("UPKEEL_STATE_DIR", "The folder of the journal, locks and saved logs."),
    ("UPKEEL_MUTES", "The file of the mutes, in place of mutes.yaml beside the settings."),
    ("UPKEEL_PASSPHRASE", "The passphrase for export and import."),
    ("UPKEEL_LOG", "Any value but 0, off or false does what --verbose does."),
    (
        "UPKEEL_CA_FILE, UPKEEL_PROXY, UPKEEL_DNS_SERVER",
        "Roots, proxy and DNS server for hosts other than the cluster.",
    ),
    (
        "STACKIT_PROJECT_ID, STACKIT_REGION, STACKIT_SERVICE_ACCOUNT_KEY_PATH",
        "The STACKIT project and its login.",
    ),
    ("NO_COLOR", "Turns colour off."),
];

fn definition() -> Command {
    EXAMPLES.iter().fold(Cli::command(), |root, (name, examples)| {
        let lines: String = examples.iter().map(|example| format!("\n  upkeel {example}")).collect();
        root.mut_subcommand(name, |command| match command.get_after_help() {
            Some(_) => command,
            None => command.after_help(format!("{EXAMPLES_HEADING}{lines}")),
        })
    })
}

/// Through a link named `kubectl-upkeel` or `oc-upkeel`, the usage lines say what the user typed.
pub fn command() -> Command {
    let program = std::env::args_os().next().unwrap_or_default();
    match Path::new(&program).file_name().and_then(|name| name.to_str()) {
        Some("kubectl-upkeel") => definition().bin_name("kubectl upkeel"),
        Some("oc-upkeel") => definition().bin_name("oc upkeel"),
        _ => definition(),
    }
}

pub fn completion(shell: clap_complete::Shell, out: Output) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "upkeel", &mut script);
    out.raw(&String::from_utf8_lossy(&script));
    Exit::Done
}

/// Prints upkeel(1), or writes it and one page for each command into a folder.
pub fn man(dir: Option<&Path>, out: Output) -> Result<Exit> {
    let mut root = definition().disable_help_subcommand(true);
    root.build();
    let render =
        |command| page(command).map_err(|error| Error::failed(format!("cannot make the page: {error}")));
    let Some(dir) = dir else {
        out.raw(&render(&root)?);
        return Ok(Exit::Done);
    };
    let file = |command| {
        let path = dir.join(Man::new(Command::clone(command)).get_filename());
        Ok(OutputFile::new(path, Syntax::Roff, render(command)?))
    };
    let files: Result<Vec<_>> = with_descendants(&root).into_iter().map(file).collect();
    output::save(&files?, &[])?;
    out.say([format!("Wrote the man pages to {}.", dir.display()).into()]);
    Ok(Exit::Done)
}

fn with_descendants(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(with_descendants)).collect()
}

/// The generator would run the examples together as one paragraph.
fn page(command: &Command) -> std::io::Result<String> {
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut text = Vec::new();
    let man = Man::new(command.clone().after_help(None::<&str>))
        .source(concat!("upkeel ", env!("CARGO_PKG_VERSION")));
    man.render(&mut text)?;
    let mut roff = Roff::new();
    for paragraph in after.split("\n\n").filter(|paragraph| !paragraph.is_empty()) {
        if let Some(examples) = paragraph.strip_prefix(EXAMPLES_HEADING) {
            roff.control("SH", ["EXAMPLES"]).control("nf", []);
            examples.lines().skip(1).for_each(|line| _ = roff.text([roman(line.trim_start())]));
            roff.control("fi", []);
        } else if let Some(codes) = paragraph.strip_prefix("Exit codes: ") {
            roff.control("SH", ["EXIT STATUS"]).text([roman(codes)]);
        } else {
            roff.control("PP", []).text([roman(paragraph)]);
        }
    }
    if command.get_name() == env!("CARGO_PKG_NAME") {
        roff.control("SH", ["ENVIRONMENT"]);
        for (names, meaning) in ENVIRONMENT {
            roff.control("TP", []).text([bold(*names)]).text([roman(*meaning)]);
        }
    } else {
        roff.control("SH", ["SEE ALSO"]).text([bold("upkeel"), roman("(1)")]);
    }
    roff.to_writer(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
