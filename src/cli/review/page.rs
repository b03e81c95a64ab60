//! Reviews as one page that needs no other file.

use std::io::{self, Write};

use super::reviewed::Reviewed;
use pentad::format::OutputKind;

const TEMPLATE: &str = include_str!("page.html");

/// A page is known by all that precedes its style, which includes its title.
pub fn kind() -> OutputKind {
    OutputKind::Marked { start: TEMPLATE.split_once("<style>").map_or(TEMPLATE, |(start, _)| start), name: "a review" }
}

pub fn write(out: &mut dyn Write, games: &[Reviewed]) -> io::Result<()> {
    // With no `<` in it, no text from a file can end the element that holds it.
    let games = serde_json::to_string(games)?.replace('<', "\\u003c");
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    write!(out, include_str!("page.html"), style = style, games = games, script = script)
}
