//! Collects a frame and writes it in one piece, in the colour codes that the terminal knows.

use std::io::{self, Write, stdout};

use crate::config::Colours;

pub struct FrameWriter {
    frame: Vec<u8>,
    colours: Colours,
}

impl FrameWriter {
    pub fn new(colours: Colours) -> Self {
        Self { frame: Vec::new(), colours }
    }
}

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.colours == Colours::Basic {
            self.frame = with_basic_codes(&String::from_utf8_lossy(&self.frame)).into_bytes();
        }
        let mut out = stdout().lock();
        let written = out.write_all(&self.frame).and_then(|()| out.flush());
        self.frame.clear();
        written
    }
}

/// crossterm writes even the first sixteen as `38;5;N`, which a terminal with only those does not know.
fn with_basic_codes(frame: &str) -> String {
    const START: &str = "\x1b[";
    let mut parts = frame.split(START);
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        out += START;
        let (mut codes, rest) = part.split_at(part.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(0));
        while rest.starts_with('m') && !codes.is_empty() {
            let (code, after) = basic_code(codes).unwrap_or_else(|| {
                let (code, after) = codes.split_once(';').unwrap_or((codes, ""));
                (code.to_owned(), after)
            });
            out.extend([code.as_str(), if after.is_empty() { "" } else { ";" }]);
            codes = after;
        }
        out.extend([codes, rest]);
    }
    out
}

/// The code for the colour that `codes` start with, and the codes after it.
fn basic_code(codes: &str) -> Option<(String, &str)> {
    let (first, rest) = [(30, "38;5;"), (40, "48;5;")]
        .into_iter()
        .find_map(|(first, prefix)| Some((first, codes.strip_prefix(prefix)?)))?;
    let (number, after) = rest.split_once(';').unwrap_or((rest, ""));
    let number = number.parse().ok().filter(|number: &u8| *number < 16)?;
    Some(((first + number % 8 + number / 8 * 60).to_string(), after))
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_are_rewritten_and_text_and_moves_are_not() {
        assert_eq!(
            super::with_basic_codes("\x1b[38;5H\x1b[38;5;9;48;5;0m38;5;1m\x1b[39;48;5;15m\x1b[m\x1b[?25l"),
            "\x1b[38;5H\x1b[91;40m38;5;1m\x1b[39;107m\x1b[m\x1b[?25l"
        );
    }
}
