//! The standings as one page of HTML.

use maud::{PreEscaped, html};

use crate::{Match, Status, Summary, standings};

pub const START: &str = r#"<!DOCTYPE html><!-- Pentad standings --><html lang="en">"#;

const STYLE: &str = "\
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
table { display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .8rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #8885 }
tr > :nth-child(2) { text-align: left; font-weight: 600 }
tbody tr:first-child { background: #2a9d8f22 }";

pub fn render(summary: &Summary, settings: &Match) -> String {
    let table = standings::crosstable(&summary.standings);
    let page = html! {
        (PreEscaped(START))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Standings" }
            style { (PreEscaped(STYLE)) }
        }
        body {
            h1 { @if summary.status == Status::Finished { "Final standings" } @else { "Standings" } }
            p { (settings.variant.rule) " on " (settings.variant.size) ", after " (summary.played) " of " (summary.planned) " games" }
            table {
                thead { tr { @for heading in &table[0] { th { (heading) } } } }
                tbody { @for row in &table[1..] { tr { @for cell in row { td { (cell) } } } } }
            }
            p { "Ratings are against the mean of all engines, with 95 % intervals. A forfeit is a loss." }
            h2 { "Forfeits and time" }
            ul { @for note in summary.conduct() { li { (note) } } }
        }
    };
    page.into_string() + "</html>\n"
}
