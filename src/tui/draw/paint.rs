//! The only way that text reaches the screen: made safe, wrapped or cut, and styled by the theme.

use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::widgets::BorderType;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::model::text::{Line, Tone, is_printable_ascii, safe};
use crate::tui::look::{Look, Role};

/// A leading span up to this wide that ends in a space is a label, and wrapped lines hang under its end.
const WIDEST_LABEL: usize = 20;

/// Terminals disagree on whether this widens the character before it. That keeps two cells, and is sent without.
const AS_EMOJI: char = '\u{fe0f}';

pub struct Painter<'a, 'b> {
    frame: &'a mut Frame<'b>,
    look: &'a Look,
}

impl<'a, 'b> Painter<'a, 'b> {
    pub fn new(frame: &'a mut Frame<'b>, look: &'a Look) -> Self {
        Self { frame, look }
    }

    /// Returns the rest of the row.
    pub fn text(&mut self, area: Rect, text: &str, role: impl Into<Role>) -> Rect {
        self.put(area, &safe(text), self.look.theme.style(role))
    }

    /// One row, cut with `…`. Returns the rest of it.
    pub fn line(&mut self, area: Rect, line: &Line) -> Rect {
        self.line_as(area, line, None)
    }

    /// With a role, that replaces every tone but a hit.
    pub fn line_as(&mut self, area: Rect, line: &Line, role: Option<Role>) -> Rect {
        self.safe_line(area, &line.as_safe(), role)
    }

    fn safe_line(&mut self, area: Rect, line: &Line, role: Option<Role>) -> Rect {
        let theme = &self.look.theme;
        let style = |tone: Tone| match role {
            // Its colour was chosen against the page, and may not show on a selection.
            Some(role) if tone == Tone::Mark => {
                theme.style(role).add_modifier(theme.style(tone).add_modifier)
            }
            Some(_) if matches!(tone, Tone::Hit | Tone::CurrentHit) => theme.style(tone),
            role => theme.style(role.unwrap_or(tone.into())),
        };
        let is_cut = width(line) > area.width;
        let room = Rect { width: area.width.saturating_sub(is_cut.into()), ..area };
        let mut rest = room;
        for span in &line.0 {
            // A wide character can leave a cell over, which the next span must not take.
            let is_last = is_cut && span.text.width() > rest.width.into();
            rest = self.put(rest, &span.text, style(span.tone));
            if is_last {
                break;
            }
        }
        if is_cut {
            self.put(Rect { width: area.width.min(1), ..rest }, "…", style(Tone::Dim))
        } else {
            rest
        }
    }

    /// Lines that are already wrapped.
    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Wraps them, and shows the rows from `top` on, which stops at the last page. Returns whether more follow.
    pub fn paragraphs(&mut self, area: Rect, lines: &[Line], top: &mut usize) -> bool {
        let height = usize::from(area.height);
        let rows: Vec<_> =
            lines.iter().flat_map(|line| wrap(line, area.width)).take(*top + height + 1).collect();
        *top = rows.len().saturating_sub(height).min(*top);
        for (place, row) in area.rows().zip(&rows[*top..]) {
            // Wrapping has made it safe.
            self.safe_line(place, row, None);
        }
        rows.len() > *top + height
    }

    /// A line with the cursor at its end, which stays in sight. Returns the rest of the row.
    pub fn field(&mut self, area: Rect, line: &Line) -> Rect {
        let rest = self.line(area, &cut_start(line, area.width.saturating_sub(1)));
        self.frame.set_cursor_position(rest.as_position());
        rest
    }

    pub fn fill(&mut self, area: Rect, role: Role) {
        let style = self.look.theme.style(role);
        for row in area.rows().filter(|_| style != Style::new()) {
            cells_of(self.frame.buffer_mut(), row).iter_mut().for_each(|cell| _ = cell.set_style(style));
        }
    }

    /// Over what is drawn there.
    pub fn banner(&mut self, area: Rect, colour: Color) {
        let style = self.look.theme.banner(colour);
        self.frame.buffer_mut().set_style(area, Style { sub_modifier: !style.add_modifier, ..style });
    }

    /// A cleared box with a title. Returns its inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        self.border(area, title, Role::Border, BorderType::Rounded)
    }

    /// A box that lies over others.
    pub fn raised_frame(&mut self, area: Rect, title: &str) -> Rect {
        self.border(area, title, Role::Accent, BorderType::Double)
    }

    /// A note in a box's lower border.
    pub fn footnote(&mut self, area: Rect, note: &str) {
        let note = Line::toned(Tone::Dim, format!(" {note} "));
        if width(&note) > 2 && area.width > width(&note) + 4 && area.height > 0 {
            self.line(Rect::new(area.right() - width(&note) - 2, area.bottom() - 1, width(&note), 1), &note);
        }
    }

    fn border(&mut self, area: Rect, title: &str, role: Role, kind: BorderType) -> Rect {
        for y in area.top()..area.bottom() {
            // Half of a wide character would cover the border.
            let beside = area.x.checked_sub(1).and_then(|x| self.frame.buffer_mut().cell_mut((x, y)));
            if let Some(cell) = beside.filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
        self.empty_box(area, role, kind.to_border_set());
        self.line(area.inner(Margin::new(1, 0)), &Line::heading(format!(" {title} ")));
        area.inner(Margin::new(2, 1))
    }

    /// One pass over the cells, where ratatui's `Clear` and `Block` make three.
    fn empty_box(&mut self, area: Rect, role: Role, set: border::Set<'static>) {
        let theme = &self.look.theme;
        let blank = Cell::default().set_style(theme.style(Role::Text)).clone();
        let edge = |symbol| blank.clone().set_symbol(symbol).set_style(theme.style(role)).clone();
        let top = [set.top_left, set.horizontal_top, set.top_right].map(edge);
        let middle = [edge(set.vertical_left), blank.clone(), edge(set.vertical_right)];
        let bottom = [set.bottom_left, set.horizontal_bottom, set.bottom_right].map(edge);
        for row in area.rows() {
            let [left, between, right] = match row.y {
                y if y == area.top() => &top,
                y if y + 1 == area.bottom() => &bottom,
                _ => &middle,
            };
            if let [first, inside @ .., last] = cells_of(self.frame.buffer_mut(), row) {
                inside.fill(between.clone());
                (*first, *last) = (left.clone(), right.clone());
            }
        }
    }

    fn put(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        if area.is_empty() {
            return area;
        }
        // A cell keeps the emphasis of what it covers unless that is taken away.
        let style = Style {
            sub_modifier: !style.add_modifier,
            ..Style::reset().patch(self.look.theme.style(Role::Text)).patch(style)
        };
        let buffer = self.frame.buffer_mut();
        // Finding where each grapheme ends is most of the cost, and ASCII has no need of it.
        let x = if is_printable_ascii(text) {
            let cells = cells_of(buffer, Rect { height: 1, ..area });
            for (cell, letter) in cells.iter_mut().zip(text.chars()) {
                cell.set_char(letter).set_style(style);
            }
            area.x + u16::try_from(text.len().min(cells.len())).unwrap_or(area.width)
        } else {
            let (end, _) = buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
            let has_emoji = text.contains(AS_EMOJI);
            for at in (area.x..end).map(|x| (x, area.y)).filter(|_| has_emoji) {
                let plain = buffer[at].symbol().replace(AS_EMOJI, "");
                buffer[at].set_symbol(&plain);
            }
            end
        };
        Rect { x, width: area.right().saturating_sub(x), ..area }
    }
}

/// The part of one row that is on the screen.
fn cells_of(buffer: &mut Buffer, row: Rect) -> &mut [Cell] {
    let row = row.intersection(buffer.area);
    if row.is_empty() {
        return &mut [];
    }
    let start = buffer.index_of(row.x, row.y);
    &mut buffer.content[start..start + usize::from(row.width)]
}

pub fn width(line: &Line) -> u16 {
    let width = |text: &str| if is_printable_ascii(text) { text.len() } else { text.width() };
    line.0.iter().map(|span| width(&span.text)).sum::<usize>().try_into().unwrap_or(u16::MAX)
}

/// The end of a line, after `…` if it does not fit.
pub fn cut_start(line: &Line, room: u16) -> Line {
    let mut line = line.safe();
    if width(&line) <= room {
        return line;
    }
    let mut excess = usize::from(width(&line) - room) + 1;
    for span in &mut line.0 {
        let is_cut = |symbol: &&str| {
            let is_cut = excess > 0;
            excess = excess.saturating_sub(symbol.width());
            is_cut
        };
        span.text = span.text.graphemes(true).skip_while(is_cut).collect();
    }
    Line::toned(Tone::Dim, "…").join(line)
}

/// Both ends of a line, around `…` if it does not fit.
pub fn cut_middle(line: &Line, room: u16) -> Line {
    let line = line.safe();
    if width(&line) <= room {
        return line;
    }
    let end = cut_start(&line, room.div_ceil(2));
    let mut left = usize::from(room.saturating_sub(width(&end)));
    let fits = |symbol: &&str| left.checked_sub(symbol.width()).map(|rest| left = rest).is_some();
    let bytes = line.to_string().graphemes(true).take_while(fits).map(str::len).sum();
    line.slice(0..bytes).join(end)
}

pub fn wrap_all(lines: &[Line], width: u16) -> Vec<Line> {
    lines.iter().flat_map(|line| wrap(line, width)).collect()
}

/// Breaks at spaces where it can. Secrets are hidden first, since a break could split one.
pub fn wrap(line: &Line, room: u16) -> Vec<Line> {
    let line = line.safe();
    if width(&line) <= room {
        return vec![line];
    }
    breaks(&line, room).iter().map(|row| row.indented(line.slice(row.bytes.clone()))).collect()
}

/// One row of a wrapped line.
pub struct Break {
    pub bytes: Range<usize>,
    margin: usize,
}

impl Break {
    pub fn indented(&self, text: Line) -> Line {
        Line::from(" ".repeat(self.margin)).join(text)
    }
}

/// Where [`wrap`] breaks a line that is already safe. There is at least one row.
pub fn breaks(line: &Line, room: u16) -> Vec<Break> {
    let text = line.to_string();
    if width(line) <= room || room < 2 {
        return vec![Break { bytes: 0..text.len(), margin: 0 }];
    }
    let room = usize::from(room);
    let indent = Some(hanging_indent(line)).filter(|indent| indent * 2 <= room).unwrap_or(0);
    let (mut rows, mut start, is_ascii) = (Vec::new(), 0, is_printable_ascii(&text));
    while start < text.len() {
        let (rest, margin) = (&text[start..], if rows.is_empty() { 0 } else { indent });
        let mut used = margin;
        let overflows = |&(at, symbol): &(usize, &str)| {
            used += symbol.width();
            used > room && at > 0
        };
        let fits = match is_ascii {
            true => Some(room - margin).filter(|&fits| fits < rest.len()),
            false => rest.grapheme_indices(true).find(overflows).map(|(at, _)| at),
        };
        let end = fits.map_or(rest.len(), |fits| {
            let space = rest.as_bytes()[..=fits].iter().rposition(|&byte| byte == b' ');
            space.filter(|&space| rest[..space].width() + margin > indent).unwrap_or(fits)
        });
        rows.push(Break { bytes: start..start + end, margin });
        start = text.len() - rest[end..].trim_start_matches(' ').len();
    }
    rows
}

fn hanging_indent(line: &Line) -> usize {
    let mut indent = 0;
    for (index, span) in line.0.iter().enumerate() {
        let text = span.text.trim_start();
        if text.is_empty() {
            indent += span.text.len();
        } else if text.ends_with(' ')
            && span.text.width() <= WIDEST_LABEL
            && index + 1 < line.0.len()
            && span.tone != Tone::Plain
        {
            return indent + span.text.width();
        } else {
            let has_bullet = text.chars().nth(1) == Some(' ') && !text.starts_with(char::is_alphanumeric);
            return indent + span.text.len() - text.len() + if has_bullet { 2 } else { 0 };
        }
    }
    indent
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn wrapped_lines_hang_under_their_label() {
        let rows = wrap(&Line::check(Tone::Bad, "one two three 0123456789abc"), 10);
        assert_eq!(
            rows.iter().map(Line::to_string).collect::<Vec<_>>(),
            ["✗ one two", "  three", "  01234567", "  89abc"]
        );
    }

    #[test]
    fn wide_characters_keep_to_their_cells() {
        let mut terminal = ratatui::Terminal::new(ratatui::backend::TestBackend::new(6, 2)).unwrap();
        let lines = [Line::from("ab界界").join("cd"), Line::from("❤\u{fe0f}|")];
        let paint =
            |frame: &mut Frame| Painter::new(frame, &Look::standard()).lines(Rect::new(0, 0, 6, 2), &lines);
        let cells = terminal.draw(paint).unwrap().buffer.content.iter().map(|cell| cell.symbol());
        assert_eq!(cells.collect::<String>(), "ab界 … ❤ |   ");
    }

    #[test]
    fn paragraphs_hold_no_secret_and_no_control_character() {
        let mut terminal = ratatui::Terminal::new(ratatui::backend::TestBackend::new(14, 2)).unwrap();
        let lines =
            [Line::from("password=").join("hunter2hunter2"), Line::from("a\x1b[2J"), Line::from("more")];
        let paint = |frame: &mut Frame| {
            assert!(Painter::new(frame, &Look::standard()).paragraphs(
                Rect::new(0, 0, 14, 2),
                &lines,
                &mut 0
            ));
        };
        let cells = terminal.draw(paint).unwrap().buffer.content.iter().map(|cell| cell.symbol());
        assert_eq!(cells.collect::<String>(), "password=***  a\u{fffd}[2J         ");
    }

    #[test]
    fn a_name_can_keep_its_end() {
        let name = Line::from("control-plane-1").join(" +2");
        assert_eq!(
            [8, 18].map(|room| cut_start(&name, room).to_string()),
            ["…ne-1 +2", "control-plane-1 +2"]
        );
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn wrapping_fits_and_loses_nothing(text in "([a-c 界é]|❤\u{fe0f}|🇩🇪){0,80}", room in 4..40u16) {
            let rows = wrap(&Line::field("Label", text.as_str()), room);
            prop_assert!(rows.iter().all(|row| width(row) <= room));
            let joined: String = rows.iter().map(Line::to_string).collect();
            prop_assert_eq!(joined.replace(' ', ""), format!("Label{}", text.replace(' ', "")));
        }
    }
}
