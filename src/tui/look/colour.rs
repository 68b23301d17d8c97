//! Arithmetic on colours: how well two contrast, and what stands in for one on a poorer terminal.

use ratatui::style::Color;

/// What WCAG asks of body text.
pub const READABLE: f32 = 4.5;

/// The terminal's first sixteen, and how xterm shows them.
const BASIC: [(Color, u32); 16] = [
    (Color::Black, 0x000000),
    (Color::Red, 0xcd0000),
    (Color::Green, 0x00cd00),
    (Color::Yellow, 0xcdcd00),
    (Color::Blue, 0x0000ee),
    (Color::Magenta, 0xcd00cd),
    (Color::Cyan, 0x00cdcd),
    (Color::Gray, 0xe5e5e5),
    (Color::DarkGray, 0x7f7f7f),
    (Color::LightRed, 0xff0000),
    (Color::LightGreen, 0x00ff00),
    (Color::LightYellow, 0xffff00),
    (Color::LightBlue, 0x5c5cff),
    (Color::LightMagenta, 0xff00ff),
    (Color::LightCyan, 0x00ffff),
    (Color::White, 0xffffff),
];

/// Each has its number among the terminal's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hue {
    Red = 1,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Hue {
    pub fn colour(self, is_bright: bool) -> Color {
        BASIC[self as usize + if is_bright { 8 } else { 0 }].0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// Whether the terminal's palette, and not the theme, decides how it looks.
pub fn is_basic(colour: Color) -> bool {
    !matches!(colour, Color::Rgb(..) | Color::Indexed(16..))
}

pub fn basic(number: usize) -> Color {
    BASIC[number % BASIC.len()].0
}

impl Rgb {
    /// `None` for the terminal's own foreground or background.
    pub fn of(colour: Color) -> Option<Self> {
        match colour {
            Color::Rgb(red, green, blue) => Some(Self([red, green, blue])),
            Color::Indexed(number) => Some(Self::indexed(number)),
            named => (0..16).find(|&number| basic(number.into()) == named).map(Self::indexed),
        }
    }

    fn indexed(number: u8) -> Self {
        Self(match number {
            0..16 => {
                let [_, channels @ ..] = BASIC[usize::from(number)].1.to_be_bytes();
                channels
            }
            16..232 => {
                [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((number - 16) / unit % 6)])
            }
            232.. => [8 + (number - 232) * 10; 3],
        })
    }

    /// The light that each channel gives, from 0 to 1.
    pub fn linear(self) -> [f32; 3] {
        self.0.map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        })
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.linear();
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// WCAG's ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    /// Whether black reads better on it than white.
    pub fn is_light(self) -> bool {
        self.luminance() > 0.179
    }

    /// Darker or lighter by as little as gives it this contrast.
    pub fn strengthened(self, behind: Self, least: f32) -> Self {
        let goal = if behind.is_light() { 0 } else { 255 };
        let mixed = |percent: u16| {
            Self(self.0.map(|own| ((u16::from(own) * (100 - percent) + goal * percent) / 100) as u8))
        };
        (0..100).map(mixed).find(|mixed| mixed.contrast(behind) >= least).unwrap_or(mixed(100))
    }

    /// `None` for what is nearly grey.
    pub fn hue(self) -> Option<Hue> {
        let [red, green, blue] = self.0.map(i32::from);
        let most = red.max(green).max(blue);
        let spread = Some(most - red.min(green).min(blue)).filter(|spread| *spread >= 32)?;
        let (centre, lean) = match most {
            _ if most == red => (0, green - blue),
            _ if most == green => (120, blue - red),
            _ => (240, red - green),
        };
        Some(match (centre + 60 * lean / spread).rem_euclid(360) {
            24..61 => Hue::Yellow,
            61..155 => Hue::Green,
            155..210 => Hue::Cyan,
            210..255 => Hue::Blue,
            255..330 => Hue::Magenta,
            _ => Hue::Red,
        })
    }

    /// The nearest of the 240 fixed colours that meets the first wish that any meets.
    pub fn nearest_indexed(self, wishes: &[&dyn Fn(Self) -> bool]) -> Color {
        let distance = |other: Self| -> u32 {
            let gaps = self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other)));
            gaps.zip([3, 4, 2]).map(|(gap, weight)| gap * gap * weight).sum()
        };
        let mut numbers: Vec<u8> = (16..=255).collect();
        numbers.sort_by_cached_key(|&number| distance(Self::indexed(number)));
        let meeting =
            wishes.iter().find_map(|wish| numbers.iter().find(|&&number| wish(Self::indexed(number))));
        Color::Indexed(*meeting.unwrap_or(&numbers[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_has_the_published_values() {
        let on_white = |grey| Rgb([grey; 3]).contrast(Rgb([255; 3]));
        assert!((on_white(0) - 21.0).abs() < 0.01 && on_white(0x76) > READABLE && on_white(0x77) < READABLE);
    }

    #[test]
    fn a_fixed_colour_is_its_own_nearest() {
        assert_eq!([161, 244].map(Rgb::indexed), [Rgb([0xd7, 0, 0x5f]), Rgb([0x80; 3])]);
        for number in 16..=255 {
            assert_eq!(Rgb::indexed(number).nearest_indexed(&[]), Color::Indexed(number));
        }
    }
}
