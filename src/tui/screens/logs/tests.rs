use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use tokio::sync::watch;

use super::*;
use crate::app::Mode;
use crate::model::logs::{Log, MOST_LINES, Origin, Reader};
use crate::model::objects::k8s::POD;
use crate::tui::Look;

struct Viewer {
    logs: Logs,
    log: watch::Sender<Log>,
    reader: Reader,
    look: Look,
}

impl Viewer {
    fn new(text: &str) -> Self {
        let reader = Reader::new(Arc::new(Origin { pod: "a".into(), container: "main".into() }));
        let look = Look::standard();
        let logs = Logs::open(POD.at("ns", "a").into()).0;
        let mut viewer = Self { logs, log: watch::Sender::default(), reader, look };
        viewer.receive(text).rows();
        viewer
    }

    fn receive(&mut self, text: &str) -> &mut Self {
        self.log.send_modify(|log| log.add(self.reader.read(text)));
        let reply = Reply::Log(Box::new(self.logs.request.clone()), self.log.subscribe());
        self.logs.reply(reply, &Ui { look: &self.look, mode: Mode::Write });
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) };
            self.logs.input(&Input::Key(KeyEvent::from(code)), &Ui { look: &self.look, mode: Mode::Write });
        }
        self
    }

    fn rows(&mut self) -> Vec<String> {
        self.logs.page.rows(8, 3).iter().map(Line::to_string).collect()
    }
}

#[test]
fn scrolling_back_holds_the_text_through_a_flood() {
    let mut viewer = Viewer::new("1\n2\n3\n4\n");
    assert_eq!(viewer.press("k").rows(), ["1", "2", "3"]);
    assert_eq!(viewer.receive(&"x\n".repeat(MOST_LINES)).rows(), ["1", "2", "3"]);
    assert_eq!(viewer.logs.state(), format!("paused, {MOST_LINES} new"));
    assert_eq!(viewer.press("j").receive("end\n").rows(), ["x", "x", "end"]);
    assert!(viewer.logs.page.text().starts_with("--- not kept: 5 earlier lines ---\nx\n"));
}

#[test]
fn a_log_has_ended_only_once_all_of_it_was_read() {
    let viewer = Viewer::new("");
    let after = |change: fn(&mut Log)| {
        viewer.log.send_modify(change);
        viewer.logs.state()
    };
    assert_eq!(after(|_| {}), "loading");
    assert_eq!(after(|log| log.troubles = [(None, "connection refused".into())].into()), "waiting");
    assert_eq!(after(|log| (log.containers, log.open_streams) = (Some(Vec::new()), 1)), "following");
    assert_eq!(after(|log| log.open_streams = 0), "waiting");
    assert_eq!(after(|log| log.troubles.clear()), "ended");
}

#[test]
fn a_line_taller_than_the_screen_scrolls_row_by_row() {
    let mut viewer = Viewer::new("aaaaaaaabbbbbbb界ccccccdd\nlast\n");
    assert_eq!(viewer.rows(), ["界cccccc", "dd", "last"]);
    assert_eq!(viewer.press("k").rows(), ["bbbbbbb", "界cccccc", "dd"]);
    assert_eq!(viewer.press("w").rows(), ["aaaaaaaab", "last"]);
}

#[test]
fn a_search_starts_at_the_newest_hit_and_can_become_a_live_filter() {
    let mut viewer = Viewer::new("err 1\na\nb\nc\nERR 2\nd\ne\nf\ng\n");
    assert_eq!(viewer.press("/err\r").rows(), ["c", "ERR 2", "d"]);
    assert_eq!(viewer.press("N").rows(), ["err 1", "a", "b"]);
    assert_eq!(viewer.press("m").receive("h\nerr 3\n").rows(), ["err 1", "ERR 2", "err 3"]);
    assert_eq!(viewer.logs.page.text(), "err 1\nERR 2\nerr 3\n");
}

#[test]
fn news_of_an_earlier_request_is_ignored() {
    let mut viewer = Viewer::new("current\n");
    let late = Reply::Log(Box::new(viewer.logs.request.clone()), viewer.log.subscribe());
    viewer.press("p");
    viewer.logs.reply(late, &Ui { look: &viewer.look, mode: Mode::Write });
    assert!(viewer.logs.request.is_previous && viewer.rows().is_empty());
}
