//! The help, made from the action table and the keys in force.

use strum::VariantArray;

use crate::model::action::Action;
use crate::model::text::{Line, Tone};
use crate::tui::look::Keymap;

pub fn help(keymap: &Keymap) -> Vec<Line> {
    let keys = |action| keymap.names(action).join(", ");
    let mut lines = vec![
        "A key that writes shows a preview first, and nothing changes until you confirm it.".into(),
        Line::default(),
    ];
    lines.extend(
        Action::VARIANTS
            .iter()
            .map(|&action| Line::toned(Tone::Accent, format!("{:<17} ", keys(action))).join(action.help())),
    );
    let legend =
        [(Tone::Good, "in order"), (Tone::Accent, "waiting"), (Tone::Warn, "warning"), (Tone::Bad, "error")];
    let legend = legend
        .into_iter()
        .fold(Line::default(), |line, (tone, meaning)| line.join(Line::check(tone, meaning)).join("   "));
    lines.extend([Line::default(), legend.and(Tone::Warn, "? ").join("not everything could be read")]);
    lines
}
