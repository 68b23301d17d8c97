//! Runs a program that must not reach the user. Closing its standard streams is not enough, since it could open
//! `/dev/tty`. So a second upkeel process leaves the terminal's session, and then becomes the program.

use std::os::unix::process::CommandExt;
use std::process::ExitCode;

use tokio::process::Command;

const FLAG: &str = "--detach-child";
/// As a shell has it.
pub const NOT_STARTED: u8 = 127;
/// By these a program finds the terminal all the same.
const TERMINAL: [&str; 2] = ["GPG_TTY", "TMUX"];
/// By these it finds a browser or a password dialog.
const DESKTOP: [&str; 3] = ["DISPLAY", "WAYLAND_DISPLAY", "SSH_ASKPASS"];

pub fn command(program: &str) -> std::io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(FLAG).arg(program);
    Ok(command)
}

pub fn hide_desktop(command: &mut Command) {
    DESKTOP.iter().fold(command, |command, name| command.env_remove(name)).env("BROWSER", "false");
}

/// Becomes the program, if this process was started for that.
pub fn serve() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let mut program = std::process::Command::new(args.next().filter(|flag| flag == FLAG).and(args.next())?);
    program.args(args);
    for name in TERMINAL {
        program.env_remove(name);
    }
    if rustix::process::setsid().is_ok() {
        // It returns only if it has failed.
        let _ = program.exec();
    }
    Some(ExitCode::from(NOT_STARTED))
}
