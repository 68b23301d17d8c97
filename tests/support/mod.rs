//! What the tests that run the real binary share.

mod control_plane;
mod demo;
mod kubelet;
mod terminal;
mod upkeel;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use self::control_plane::{ControlPlane, free_ports};
pub use self::demo::Demo;
pub use self::kubelet::Kubelet;
pub use self::terminal::Terminal;
pub use self::upkeel::{BINARY, Ran, Upkeel};

/// Long enough for a busy machine. No test depends on how soon something happens.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Ends the test early when the option is empty, which [`has_programs`] or [`upstream`] has then reported.
#[macro_export]
macro_rules! or_leave_out {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return,
        }
    };
}

pub fn has_programs(names: &[&str]) -> Option<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let missing = names.iter().find(|name| !std::env::split_paths(&path).any(|dir| dir.join(name).is_file()));
    missing.map_or(Some(()), |name| leave_out(name))
}

/// The folder with `crds/` and `stackit-openapi/`.
pub fn upstream() -> Option<PathBuf> {
    let dir = std::env::var_os("UPKEEL_UPSTREAM").map(PathBuf::from).filter(|dir| dir.join("crds").is_dir());
    dir.or_else(|| leave_out("UPKEEL_UPSTREAM"))
}

fn leave_out<T>(missing: &str) -> Option<T> {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or_default();
    let suite = format!("{}::{}", env!("CARGO_CRATE_NAME"), test.split("::").next().unwrap_or_default());
    // `eprintln!` would be captured, and so unseen in a test that passes.
    std::io::stderr().write_all(format!("left out, for lack of {missing}: {test}\n").as_bytes()).unwrap();
    if let Some(scratch) = std::env::var_os("UPKEEL_TEST_SCRATCH") {
        let list =
            std::fs::File::options().create(true).append(true).open(PathBuf::from(scratch).join("left-out"));
        list.unwrap().write_all(format!("{suite} needs {missing}\n").as_bytes()).unwrap();
    }
    None
}

pub fn scratch(prefix: &str) -> tempfile::TempDir {
    let base = std::env::var_os("UPKEEL_TEST_SCRATCH").map_or_else(std::env::temp_dir, PathBuf::from);
    tempfile::Builder::new().prefix(prefix).tempdir_in(base).unwrap()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Runs `reconcile` over and over, as a controller would, for as long as `test` runs.
pub fn with_controller<T>(mut reconcile: impl FnMut() + Send, test: impl FnOnce() -> T) -> T {
    struct StopOnDrop(Arc<AtomicBool>);
    impl Drop for StopOnDrop {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    std::thread::scope(|scope| {
        let stop = StopOnDrop(Arc::default());
        let stopped = stop.0.clone();
        scope.spawn(move || {
            while !stopped.load(Ordering::Relaxed) {
                reconcile();
                std::thread::sleep(Duration::from_millis(200));
            }
        });
        test()
    })
}
