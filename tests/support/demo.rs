//! `upkeel demo --serve` in the background, for tests that run several commands against one demo.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use super::Upkeel;

pub struct Demo {
    /// Pointed at the servers.
    pub upkeel: Upkeel,
    servers: Child,
}

impl Demo {
    pub fn serve(scenario: &str) -> Self {
        let mut upkeel = Upkeel::default();
        let mut servers =
            upkeel.command(&["demo", scenario, "--serve"]).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(servers.stdout.take().unwrap()).lines().map(Result::unwrap);
        for line in lines.take_while(|line| line != "# ready") {
            let (name, value) = line.strip_prefix("export ").unwrap().split_once('=').unwrap();
            upkeel = upkeel.env(name, value.trim_matches('\''));
        }
        assert!(upkeel.vars.contains_key("UPKEEL_DEMO"), "the demo did not start");
        Self { upkeel, servers }
    }

    /// `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        let pid = self.servers.id().to_string();
        assert!(std::process::Command::new("kill").args(["-s", name, &pid]).status().unwrap().success());
    }

    pub fn inputs(&self, what: &str) -> PathBuf {
        PathBuf::from(&self.upkeel.vars["UPKEEL_DEMO_INPUTS"]).join(what)
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        let _ = self.servers.kill();
        let _ = self.servers.wait();
    }
}
