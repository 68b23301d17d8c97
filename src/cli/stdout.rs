//! Standard output, whose reader may leave and whose disk may fill.

use std::io::{ErrorKind, IsTerminal, Write, stdout};
use std::os::unix::net::UnixDatagram;
use std::sync::OnceLock;

use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

use crate::model::text::error::Error;

const GRACE: std::time::Duration = std::time::Duration::from_secs(5);
const HUNG_UP: i32 = 129;

static LOSS: OnceLock<String> = OnceLock::new();

/// Tells whether anybody still reads. A closed pipe or terminal is the reader's choice, not an error.
pub fn print(text: &str) -> bool {
    let mut out = stdout().lock();
    let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) else { return true };
    let has_hung_up = error.raw_os_error() == Some(rustix::io::Errno::IO.raw_os_error());
    if error.kind() != ErrorKind::BrokenPipe && !has_hung_up {
        LOSS.get_or_init(|| error.to_string());
    }
    false
}

/// A script must not take half a result for a whole one.
pub fn loss() -> Option<Error> {
    LOSS.get().map(|cause| Error::failed(format!("cannot write to standard output: {cause}")))
}

/// Ends when the pipe or terminal is closed, and tells whether it was a terminal. No signal says so to a
/// process in another session, or to one that has nothing to print.
pub async fn abandoned() -> bool {
    let (tell, told) = tokio::sync::oneshot::channel();
    tokio::spawn(async move {
        let was_terminal = closed().await;
        let _ = tell.send(was_terminal);
        if was_terminal {
            let _ = quieten_input();
            // The last resort, which leaves temporary files behind. An orderly end cancels it.
            tokio::time::sleep(GRACE).await;
            std::process::exit(HUNG_UP);
        }
    });
    told.await.unwrap_or_default()
}

/// crossterm repeats a read of a terminal that has gone, on the console's own thread too, until it would block.
fn quieten_input() -> std::io::Result<()> {
    let silent = UnixDatagram::unbound()?;
    silent.set_nonblocking(true)?;
    Ok(rustix::stdio::dup2_stdin(&silent)?)
}

#[expect(
    deprecated,
    reason = "it is unsound only for a descriptor that gets closed, and its successor is unsafe"
)]
async fn closed() -> bool {
    let was_terminal = stdout().is_terminal();
    if let Ok(watched) = AsyncFd::with_interest(stdout(), Interest::ERROR)
        && watched.ready(Interest::ERROR).await.is_ok()
    {
        return was_terminal;
    }
    std::future::pending().await
}
