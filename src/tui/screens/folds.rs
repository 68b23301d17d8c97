//! Keeps the middle of very long lines out of the editor, whose every key costs as much as its text is long.

const LONGEST_LINE: usize = 4 << 10;
/// How much of each end stays.
const KEPT: usize = 200;
const OPENS: &str = "⟪folded";
const CLOSES: &str = "bytes⟫";

/// Each fold's mark, and the text that it stands for.
#[derive(Default)]
pub struct Folds(Vec<(String, String)>);

impl Folds {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fold(&mut self, mut line: String) -> String {
        if line.len() > LONGEST_LINE {
            let middle = line.floor_char_boundary(KEPT)..line.floor_char_boundary(line.len() - KEPT);
            let mark = format!("{OPENS} {}: {} {CLOSES}", self.0.len() + 1, middle.len());
            self.0.push((mark.clone(), line[middle.clone()].to_owned()));
            line.replace_range(middle, &mark);
        }
        line
    }

    pub fn unfold(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (mark, middle)| text.replace(mark, middle))
    }

    /// Whether a part of a mark is left in this unfolded text, and would be saved in place of its bytes.
    pub fn is_damaged(&self, text: &str) -> bool {
        !self.is_empty() && (text.contains(OPENS) || text.contains(CLOSES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_comes_back_whole_or_is_known_to_be_damaged() {
        let (mut folds, line) = (Folds::default(), "界é ".repeat(200_000));
        let short = folds.fold(line.clone());
        assert!(short.len() < 3 * KEPT && folds.fold("a".into()) == "a");
        assert_eq!(folds.unfold(format!("a{short}b")), format!("a{line}b"));
        assert!(!folds.is_damaged(&folds.unfold(short.clone())));
        assert!(["⟪", "⟫", " 1"].iter().all(|part| folds.is_damaged(&folds.unfold(short.replace(part, "")))));
    }
}
