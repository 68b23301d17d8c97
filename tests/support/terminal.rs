//! The binary on a pseudo-terminal, with a screen that a test can read.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::upkeel::BINARY;
use super::{PATIENCE, Upkeel, eventually};

struct Received {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    ended: bool,
}

pub struct Terminal {
    received: Arc<Mutex<Received>>,
    keyboard: Box<dyn Write + Send>,
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    _upkeel: Upkeel,
}

impl Terminal {
    pub fn open(upkeel: &Upkeel, line: &str, size: (u16, u16)) -> Self {
        Self::of_program(upkeel, BINARY, line, size)
    }

    /// Another program in upkeel's environment, such as a shell.
    pub fn of_program(upkeel: &Upkeel, program: &str, line: &str, (cols, rows): (u16, u16)) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(line.split_whitespace());
        command.env_clear();
        upkeel.vars.iter().for_each(|(name, value)| command.env(name, value));
        command.cwd(upkeel.home());
        let child = pty.slave.spawn_command(command).unwrap();

        let parser = vt100::Parser::new(rows, cols, 0);
        let received = Arc::new(Mutex::new(Received { parser, bytes: Vec::new(), ended: false }));
        let (mut reader, sink) = (pty.master.try_clone_reader().unwrap(), received.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut sink = sink.lock().unwrap();
                sink.parser.process(&buffer[..length]);
                sink.bytes.extend(&buffer[..length]);
            }
            sink.lock().unwrap().ended = true;
        });
        Self {
            received,
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            child,
            _upkeel: upkeel.clone(),
        }
    }

    /// Enter is `\r` and Esc is `\x1b`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).unwrap();
        if keys.ends_with('\x1b') {
            // A key that follows too closely would be read as Alt and that key.
            std::thread::sleep(Duration::from_millis(300));
        }
        self
    }

    pub fn screen(&self) -> String {
        let received = self.received.lock().unwrap();
        let screen = received.parser.screen();
        screen.rows(0, screen.size().1).collect::<Vec<_>>().join("\n")
    }

    /// Everything that was ever written, escape codes included.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.received.lock().unwrap().bytes).into_owned()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(&format!("it shows {text:?}"), |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn stops_showing(&mut self, text: &str) -> &mut Self {
        self.until(&format!("{text:?} has gone"), |screen| !screen.contains(text))
    }

    /// Waits for one line that holds all the parts.
    #[track_caller]
    pub fn shows_row(&mut self, parts: &[&str]) -> &mut Self {
        let is_row = |line: &str| parts.iter().all(|part| line.contains(part));
        self.until(&format!("a line has {parts:?}"), |screen| screen.lines().any(is_row))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let ended = self.received.lock().unwrap().ended;
            if holds(&self.screen()) {
                return self;
            }
            assert!(!ended && Instant::now() < deadline, "gave up waiting until {what}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.received.lock().unwrap().parser.screen_mut().set_size(rows, cols);
        let written = || self.received.lock().unwrap().bytes.len();
        let (before, since) = (written(), std::time::Instant::now());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        // crossterm overlooks keys that it finds together with a resize, until the next one comes.
        while written() == before && since.elapsed() < Duration::from_secs(3) {
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let pid = self.child.process_id().unwrap().to_string();
        assert!(std::process::Command::new("kill").args(["-s", name, &pid]).status().unwrap().success());
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        eventually("the program ends", || self.received.lock().unwrap().ended);
        self.child.wait().unwrap().exit_code()
    }

    /// On the main screen, with a cursor, and reading lines with echo.
    pub fn is_restored(&self) -> bool {
        let received = self.received.lock().unwrap();
        let (screen, modes) =
            (received.parser.screen(), format!("{:?}", self.master.get_termios().unwrap().local_flags));
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes.contains("ICANON")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
