//! What the tests that run the real binary share.

mod control_plane;
pub mod crds;
mod demo;
mod kubelet;
mod terminal;
mod upkeel;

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

/// The folder with other projects' CRDs and OpenAPI files, if there is one.
pub fn upstream() -> Option<PathBuf> {
    std::env::var_os("UPKEEL_UPSTREAM").filter(|dir| !dir.is_empty()).map(PathBuf::from)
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
