//! Stand-ins for child programs. Each is a link to upkeel's own executable, which hands its command
//! line to the demo's process. The work is done there, with the simulated world at hand.

mod helm;
mod ksp;

use std::fs;
use std::io::{self, Write};
use std::os::unix;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{UnixListener, UnixStream},
};

use super::World;

/// Standard output, or else a message for standard error and exit code 1.
pub type Outcome = Result<String, String>;
type Program = fn(Arc<World>, Call) -> BoxFuture<'static, Outcome>;

/// One line a program.
const PROGRAMS: &[(&str, Program)] = &[
    ("helm", |world, call| Box::pin(helm::run(world, call))),
    ("ksp", |world, call| Box::pin(ksp::run(world, call))),
    ("kubectl", |_, _| {
        Box::pin(async { Err("the demo's kubectl is there only because ksp needs one".to_owned()) })
    }),
    ("openshift-install", |world, call| Box::pin(super::stackit::installer::run(world, call))),
];

const SOCKET: &str = ".socket";

#[derive(Deserialize, Serialize)]
pub struct Call {
    pub program: String,
    pub args: Vec<String>,
    pub cwd: PathBuf,
}

impl Call {
    /// The word after a flag.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.args.iter().skip_while(|arg| *arg != name).nth(1).map(String::as_str)
    }
}

/// Makes the folder of stand-ins and answers their calls.
pub(super) fn serve(world: &Arc<World>) -> io::Result<PathBuf> {
    let folder = world.dir.join("bin");
    fs::create_dir_all(&folder)?;
    for (name, _) in PROGRAMS {
        unix::fs::symlink(std::env::current_exe()?, folder.join(name))?;
    }
    let listener = UnixListener::bind(folder.join(SOCKET))?;
    let world = world.clone();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(answer(world.clone(), stream));
        }
    });
    Ok(folder)
}

async fn answer(world: Arc<World>, mut stream: UnixStream) -> io::Result<()> {
    let mut request = Vec::new();
    stream.read_to_end(&mut request).await?;
    let call: Call = serde_json::from_slice(&request)?;
    let outcome = match PROGRAMS.iter().find(|(name, _)| *name == call.program) {
        Some((_, run)) => run(world, call).await,
        None => Err(format!("the demo has no stand-in for {}", call.program)),
    };
    stream.write_all(&serde_json::to_vec(&outcome)?).await
}

/// Plays a child program if this process was started through one of the demo's links.
pub fn stand_in() -> Option<ExitCode> {
    let mut args = std::env::args_os();
    let link = PathBuf::from(args.next()?);
    let (program, _) = PROGRAMS.iter().find(|(name, _)| link.ends_with(name))?;
    let args = args.map(|arg| arg.to_string_lossy().into_owned()).collect();
    let outcome = forward(&link.with_file_name(SOCKET), program, args).unwrap_or_else(|error| {
        Err(format!("{program}: cannot reach the demo that this stands in for: {error}"))
    });
    let printed = match outcome {
        Ok(output) => io::stdout().write_all(output.as_bytes()).map(|()| ExitCode::SUCCESS),
        Err(message) => writeln!(io::stderr(), "{message}").map(|()| ExitCode::FAILURE),
    };
    Some(printed.unwrap_or(ExitCode::FAILURE))
}

fn forward(socket: &Path, program: &str, args: Vec<String>) -> io::Result<Outcome> {
    let call = Call { program: program.to_owned(), args, cwd: std::env::current_dir()? };
    let mut stream = unix::net::UnixStream::connect(socket)?;
    stream.write_all(&serde_json::to_vec(&call)?)?;
    stream.shutdown(std::net::Shutdown::Write)?;
    Ok(serde_json::from_reader(io::BufReader::new(stream))?)
}
