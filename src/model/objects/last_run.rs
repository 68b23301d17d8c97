//! The last lines that a crashing container logged before it stopped.

use serde::{Deserialize, Serialize};

use crate::model::text::redact;
use crate::model::world::feed::Feed;

const PREFIX: &str = "last-run/";
pub const MOST_LINES: usize = 6;
const LONGEST_LINE: usize = 400;
/// The line that says why, which a long stack trace may follow.
const HEADLINES: [&str; 4] = ["panic: ", "fatal error: ", "Exception in thread ", "Caused by: "];

/// It has one item. Reading it is what asks for the log.
pub fn feed(namespace: &str, pod: &str, container: &str) -> Feed<LastLines> {
    Feed::external(format!("{PREFIX}{namespace}/{pod}/{container}"))
}

/// The namespace, pod and container of such a source.
pub fn subject(source: &str) -> Option<[&str; 3]> {
    source.strip_prefix(PREFIX)?.split('/').collect::<Vec<_>>().try_into().ok()
}

/// Redacted, one a line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastLines(pub String);

impl LastLines {
    pub fn of(log: &str) -> Self {
        // A private key spans lines, so the text is redacted whole.
        let log = redact::text(log);
        // The kubelet answers so, with no error, for a container that it has cleared away.
        let is_own = |line: &&str| !line.starts_with("unable to retrieve container logs for ");
        let lines: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).filter(is_own).collect();
        let start = lines.len().saturating_sub(MOST_LINES);
        let headline = lines.iter().rposition(|line| HEADLINES.iter().any(|it| line.starts_with(it)));
        let first = headline.filter(|&at| at < start).unwrap_or(start);
        let kept = lines.get(first).into_iter().chain(lines.iter().skip(start + 1));
        Self(kept.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect::<Vec<_>>().join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_trace_does_not_push_out_its_reason() {
        let log = format!("starting\npanic: no config\n\n{}", "\tmain.go:1\n".repeat(30));
        assert_eq!(LastLines::of(&log).0, format!("panic: no config{}", "\n\tmain.go:1".repeat(5)));
        assert_eq!(LastLines::of("1\n2\n3\n4\n5\n6\n7\n").0, "2\n3\n4\n5\n6\n7");
        assert_eq!(LastLines::of("unable to retrieve container logs for cri-o://1f").0, "");
    }
}
