//! Reviews as one page that needs no other file.

use std::io::{self, Write};

use super::reviewed::Reviewed;
use pentad::format::OutputKind;

const TEMPLATE: &str = include_str!("page.html");
/// The site draws its boards and graphs with the shared ones too.
const MODULES: &str = concat!(
    include_str!("shared/dom.js"),
    include_str!("shared/drawing.js"),
    include_str!("shared/review.js"),
    include_str!("page.js"),
);

/// A page is known by all that precedes its style, which includes its title.
pub fn kind() -> OutputKind {
    OutputKind::Marked { start: TEMPLATE.split_once("<style>").map_or(TEMPLATE, |(start, _)| start), name: "a review" }
}

pub fn write(out: &mut dyn Write, games: &[Reviewed]) -> io::Result<()> {
    // With no `<` in it, no text from a file can end the element that holds it.
    let games = serde_json::to_string(games)?.replace('<', "\\u003c");
    let style = concat!(include_str!("shared/drawing.css"), include_str!("page.css"));
    // As one module, they have nothing to import.
    let script: String = MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    write!(out, include_str!("page.html"), style = style, games = games, script = script)
}
