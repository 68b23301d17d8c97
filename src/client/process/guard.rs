//! No child outlives upkeel. A second upkeel process holds one end of a pipe; when the other end closes,
//! however that came about, it ends the child's process group and removes its private files.

use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

const FLAG: &str = "--guard-child";
pub const FOLDER_PREFIX: &str = "upkeel-child-";
/// Time for a program to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Guard {
    process: Option<std::process::Child>,
    group: Option<Pid>,
}

impl Guard {
    pub fn start(folder: &Path) -> Self {
        let start = |exe| {
            let mut guard = std::process::Command::new(exe);
            guard.arg(FLAG).arg(folder).process_group(0);
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        };
        Self { process: std::env::current_exe().and_then(start).ok(), group: None }
    }

    pub fn watch(&mut self, child: Option<u32>) {
        self.group = child.and_then(|id| group(&id.to_string()));
        if let (Some(pipe), Some(id)) = (self.process.as_mut().and_then(|guard| guard.stdin.as_mut()), child)
        {
            // Without a guard the child is still ended in every case but a kill.
            let _ = write!(pipe, "{id}");
        }
    }

    /// Ends what is left of the group, and then the guard.
    pub async fn end(&mut self, child: &mut tokio::process::Child) {
        if let Some(group) = self.group.take() {
            // These fail when nothing is left, which is the usual case.
            let _ = kill_process_group(group, Signal::TERM);
            let _ = tokio::time::timeout(GRACE, child.wait()).await;
            let _ = kill_process_group(group, Signal::KILL);
        }
        if let Some(guard) = &mut self.process {
            let _ = guard.kill();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(group) = self.group {
            let _ = kill_process_group(group, Signal::TERM);
        }
        if let Some(mut guard) = self.process.take() {
            // Waiting closes the pipe first.
            std::thread::spawn(move || guard.wait());
        }
    }
}

fn group(id: &str) -> Option<Pid> {
    Pid::from_raw(id.parse().ok().filter(|&id| id > 1)?)
}

/// Plays the guard if this process was started as one.
pub fn serve() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let folder = std::path::PathBuf::from(args.next().filter(|flag| flag == FLAG).and(args.next())?);
    let mut id = String::new();
    let _ = std::io::stdin().read_to_string(&mut id);
    if let Some(group) = group(&id) {
        let _ = kill_process_group(group, Signal::TERM);
        let is_alive = |_: &u128| test_kill_process_group(group).is_ok();
        (0..GRACE.as_millis() / PAUSE.as_millis())
            .take_while(is_alive)
            .for_each(|_| std::thread::sleep(PAUSE));
        let _ = kill_process_group(group, Signal::KILL);
    }
    if folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(FOLDER_PREFIX)) {
        let _ = std::fs::remove_dir_all(folder);
    }
    Some(ExitCode::SUCCESS)
}
