//! Output that nobody reads, a terminal that goes away, and what a run leaves on the disk.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{Demo, Upkeel, eventually};

fn is_empty(folder: &Path) -> bool {
    std::fs::read_dir(folder).unwrap().next().is_none()
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_disk_is_one() {
    let upkeel = Upkeel::default();
    for line in ["get csr --demo", "check --demo=healthy -o json", "completion bash", "--help"] {
        let writer = std::io::pipe().unwrap().1;
        let ran = upkeel.command(&line.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), String::from_utf8_lossy(&ran.stderr)), (Some(0), "".into()), "{line}");
    }

    // Nothing changes in the healthy demo, so no write can tell it that the reader has left.
    let mut command = upkeel.command(&["trace", "--demo=healthy", "--watch"]);
    let mut watching = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(watching.stdout.take().unwrap()).lines().find(|line| line.as_ref().unwrap().is_empty());
    eventually("the watch ends", || watching.try_wait().unwrap().is_some());
    assert!(watching.wait().unwrap().success() && is_empty(upkeel.home()));

    if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
        let ran = upkeel.command(&["check", "--demo=healthy"]).stdout(full).output().unwrap();
        assert_eq!(ran.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write to standard output"));
    }
}

/// Only a process whose controlling terminal it is gets a signal. An unfinished paste keeps the console in a read.
#[test]
fn it_ends_with_its_terminal_and_leaves_nothing() {
    for (line, is_controlling, typed) in [
        ("demo", true, ""),
        ("demo", false, ""),
        ("demo", true, "\x1b[200~"),
        ("trace --demo --watch", false, ""),
    ] {
        let upkeel = Upkeel::default();
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_upkeel"));
        command.args(line.split(' '));
        command.env_clear();
        upkeel.vars.iter().for_each(|(name, value)| command.env(name, value));
        command.set_controlling_tty(is_controlling);
        let mut keyboard = (!typed.is_empty()).then(|| pty.master.take_writer().unwrap());
        keyboard.iter_mut().for_each(|keyboard| keyboard.write_all(typed.as_bytes()).unwrap());
        let mut child = pty.slave.spawn_command(command).unwrap();
        pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
        if keyboard.is_some() {
            // Nothing shows that the read has begun.
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
        drop((pty, keyboard));
        eventually("it ends", || child.try_wait().unwrap().is_some());
        let (code, is_tidy) = (child.wait().unwrap().exit_code(), is_empty(upkeel.home()));
        assert!(matches!((code, is_tidy), (0 | 129, true)), "{line} after {typed:?}: {code}, {is_tidy}");
    }
}

fn open_to_others(path: &Path) -> Vec<String> {
    let own =
        (path.metadata().unwrap().permissions().mode() & 0o077 != 0).then(|| path.display().to_string());
    let below = std::fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path());
    own.into_iter().chain(below.flat_map(|path| open_to_others(&path))).collect()
}

#[test]
fn all_that_an_install_leaves_in_the_state_folder_is_private() {
    let demo = Demo::serve("empty");
    let state = demo.upkeel.home().join("own-state");
    let upkeel = demo.upkeel.clone().env("UPKEEL_STATE_DIR", &state);
    upkeel.run(&format!("install stackit -f {} --yes", demo.inputs("stackit").display())).exits(0);
    assert!(["journal", "locks", "installs"].iter().all(|folder| !is_empty(&state.join(folder))));
    assert_eq!(open_to_others(&state), [""; 0]);
}
