//! What surrounds the binary: kubectl and oc, completions, man pages, the release archive and the package.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Upkeel};

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// Its exit code, and both streams.
fn run(upkeel: &Upkeel, program: impl AsRef<Path>, args: &[&str]) -> (i32, String) {
    let mut command = Command::new(program.as_ref());
    let output =
        command.args(args).env_clear().envs(&upkeel.vars).current_dir(upkeel.home()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn succeeds(upkeel: &Upkeel, program: impl AsRef<Path>, args: &[&str]) -> String {
    let (code, text) = run(upkeel, program, args);
    assert_eq!(code, 0, "{text}");
    text
}

#[test]
#[ignore = "needs kubectl, oc, bash, tar, groff"]
fn the_release_archive_works_under_kubectl_oc_bash_and_man() {
    // A debug binary takes long to compress, so a script that keeps its own name stands in for it.
    let upkeel = Upkeel::default();
    let script = upkeel.write("script", &format!("#!/usr/bin/env bash\nexec -a \"$0\" '{BINARY}' \"$@\"\n"));
    std::fs::set_permissions(script, std::fs::Permissions::from_mode(0o755)).unwrap();
    succeeds(&upkeel, format!("{SOURCE}/.github/pack"), &["./script", "test", "dist"]);
    let archive = format!("dist/upkeel-{}-test.tar.gz", env!("CARGO_PKG_VERSION"));
    succeeds(&upkeel, "tar", &["-xzf", &archive, "--strip-components=1"]);
    let path = format!("{}/bin:{}", upkeel.home().display(), std::env::var("PATH").unwrap());
    let upkeel = upkeel.env("PATH", path);

    for host in ["kubectl", "oc"] {
        assert!(
            succeeds(&upkeel, host, &["upkeel", "check", "--help"])
                .contains(&format!("Usage: {host} upkeel check"))
        );
        let (code, text) = run(&upkeel, host, &["upkeel", "check", "--demo", "-n", "openshift-gitops"]);
        assert!(code == 1 && text.contains("ksp-up-registry-auth"), "{text}");
    }

    let complete = "source share/bash-completion/completions/upkeel; COMP_WORDS=(upkeel get cs); COMP_CWORD=2; \
                    _upkeel upkeel cs get; echo \"${COMPREPLY[*]}\"";
    assert_eq!(succeeds(&upkeel, "bash", &["-c", complete]), "csr\n");

    let page = |name| {
        succeeds(&upkeel, "groff", &["-man", "-Tascii", "-P-cbou", &format!("share/man/man1/{name}.1")])
    };
    let (main, approve) = (page("upkeel"), page("upkeel-approve"));
    assert!(
        ["upkeel-approve(1)", "--readonly", "EXIT STATUS", "UPKEEL_STATE_DIR"]
            .iter()
            .all(|text| main.contains(text))
    );
    assert!(approve.lines().any(|line| line.trim() == "upkeel approve --verified --dry-run"), "{approve}");
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflow_passes_actionlint() {
    succeeds(&Upkeel::default(), "actionlint", &[&format!("{SOURCE}/.github/workflows/release.yml")]);
}

fn files(dir: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.file_name().unwrap().to_str().unwrap().starts_with(['.', '_']));
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn the_package_holds_every_folder_that_is_compiled_in() {
    let mut cargo = Command::new(env!("CARGO"));
    let listed =
        cargo.args(["package", "--list", "--allow-dirty", "--offline"]).current_dir(SOURCE).output().unwrap();
    let packaged = String::from_utf8(listed.stdout).unwrap();
    let mut missing =
        ["src", "assets", "themes", "keymaps"].map(|dir| files(&Path::new(SOURCE).join(dir))).concat();
    missing.retain(|file| !packaged.lines().any(|line| Path::new(SOURCE).join(line) == *file));
    assert!(missing.is_empty(), "{missing:?}\n{}", String::from_utf8_lossy(&listed.stderr));
    assert!(packaged.lines().any(|line| line == "Cargo.lock"));
}

#[test]
fn config_shows_the_platforms_folders_and_what_is_in_force() {
    let mut upkeel = Upkeel::default().env("UPKEEL_PROXY", "http://robot:hunter2@127.0.0.1:1");
    upkeel.vars.retain(|name, _| !name.ends_with("_DIR"));
    let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let settings = upkeel.write(&format!("{folder}/upkeel/settings.yaml"), "theme: light\nbell: true\n");
    let shown = upkeel.run("config --keymap vim --readonly -o json").exits(0).never_says("hunter2").json();
    assert_eq!(shown["paths"]["settings"], settings.to_str().unwrap());
    assert_eq!([&shown["console"]["theme"], &shown["console"]["keymap"]], ["light", "vim"]);
    assert_eq!([&shown["console"]["bell"], &shown["cluster"]["readonly"]], [true, true]);

    let moved = upkeel.clone().env("XDG_CONFIG_HOME", "/etc/xdg-test").env("XDG_STATE_HOME", "/var/xdg-test");
    moved
        .run("config")
        .exits(0)
        .says("/etc/xdg-test/upkeel/settings.yaml  (not there yet)")
        .says("/var/xdg-test/upkeel/journal");
    upkeel.run("config --theme lihgt").exits(2).says("light");
    std::fs::write(&settings, "contexts:\n  prod:\n    colour: rde\n").unwrap();
    upkeel.run("config").exits(2).says("settings.yaml").says("not a colour");
}
