//! What the guide screens ask of the session.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::Session;
use crate::app::guide::{ALL, Guide, Reading, Record};
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone};
use crate::tui::jobs::Reply;

/// It is done at once, on the console's own thread, so that saves stay in order and none is lost on quitting.
#[derive(Debug, Clone, PartialEq)]
pub enum RecordAccess {
    ListUnfinished,
    Load(&'static Guide),
    Save(Record),
    Forget(&'static Guide),
    Export(Arc<Reading>, Record),
}

#[derive(Debug)]
pub enum Answer {
    Unfinished(Vec<&'static Guide>),
    Loaded(Result<Option<Record>>),
    Read(Reading),
    Exported(PathBuf),
    Notice(Line),
}

impl RecordAccess {
    pub fn perform(self, session: &Session) -> Option<Reply> {
        let complain =
            |done: Result<()>| done.err().map(|error| Answer::Notice(Line::state(Tone::Bad, error)));
        let answer = match self {
            Self::ListUnfinished => {
                let is_begun = |guide: &&Guide| matches!(session.guide_record(guide.name), Ok(Some(_)));
                Some(Answer::Unfinished(ALL.iter().copied().filter(is_begun).collect()))
            }
            Self::Load(guide) => Some(Answer::Loaded(session.guide_record(guide.name))),
            Self::Save(record) => complain(session.keep_guide_record(&record)),
            Self::Forget(guide) => complain(session.forget_guide_record(guide.name)),
            Self::Export(reading, record) => {
                let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
                let path = PathBuf::from(format!("upkeel-{}-{time}.md", reading.guide.name));
                complain(session.export_guide(&reading, &record, &path)).or(Some(Answer::Exported(path)))
            }
        };
        answer.map(Reply::Guide)
    }
}

pub async fn follow(session: Session, guide: &'static Guide, reply: impl Fn(Reply)) {
    session.follow_guide(guide, |reading| reply(Reply::Guide(Answer::Read(reading)))).await;
}
