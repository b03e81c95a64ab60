//! What a client is told while a search runs: reports, marks on the board, and blocks of analysis.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;

use web_time::{Duration, Instant};

use super::coordinates::Coordinates;
use super::setting::Detail;
use super::writer::LineWriter;
use crate::engine::{Evaluation, Report, SearchEvent, Variation};
use crate::game::Point;

/// The running account of one search.
pub struct Reporter<'a, W> {
    output: &'a LineWriter<W>,
    coordinates: Coordinates,
    detail: Detail,
    start: Instant,
    last_shown: Instant,
    /// The move that is marked as being searched.
    searching: Option<Point>,
    marked_lost: BTreeSet<Point>,
}

impl<'a, W: Write> Reporter<'a, W> {
    /// Marks that change faster than this would only flicker.
    const QUIET_START: Duration = Duration::from_millis(200);
    /// About what a GUI needs to draw each line after the first. Iterations that come faster are not shown.
    const TIME_PER_LINE: Duration = Duration::from_millis(2);
    /// More lines than this are reported only at the end, and then only if they do not lose.
    const MAIN_LINES: usize = 8;

    pub fn new(output: &'a LineWriter<W>, coordinates: Coordinates, detail: Detail) -> Self {
        let start = Instant::now();
        Self { output, coordinates, detail, start, last_shown: start, searching: None, marked_lost: BTreeSet::new() }
    }

    pub fn follow(&mut self, event: &SearchEvent) {
        match event {
            SearchEvent::Move(point) if self.detail.marks && self.start.elapsed() >= Self::QUIET_START => {
                if let Some(done) = self.searching.replace(*point) {
                    self.mark("DONE", self.coordinates.pair(done));
                }
                self.mark("POS", self.coordinates.pair(*point));
            }
            SearchEvent::Iteration(report)
                if self.last_shown.elapsed() >= Self::TIME_PER_LINE * (report.variations.len() as u32 - 1) =>
            {
                self.show(report, |index, _| index < Self::MAIN_LINES);
            }
            _ => {}
        }
    }

    /// Shows the result. The last line describes the move to play.
    pub fn conclude(&mut self, report: &Report) {
        self.show(report, |index, line| index < Self::MAIN_LINES || !matches!(line.evaluation, Evaluation::LossIn(_)));
        if report.variations.len() > 1 {
            self.output.send(report_line(report, "", &report.variations[0]));
        }
    }

    fn show(&mut self, report: &Report, is_reported: impl Fn(usize, &Variation) -> bool) {
        if self.detail.marks {
            self.show_marks(report);
        }
        for (index, variation) in report.variations.iter().enumerate() {
            if self.detail.blocks {
                self.show_block(report, index);
            }
            if is_reported(index, variation) {
                let number =
                    if report.variations.len() > 1 { format!(" multipv {}", index + 1) } else { String::new() };
                self.output.send(report_line(report, &number, variation));
            }
        }
        self.last_shown = Instant::now();
    }

    fn show_marks(&mut self, report: &Report) {
        /// Yixin's score for a five on the board.
        const FIVE: i32 = 10_000;
        self.searching = None;
        self.output.send("MESSAGE REALTIME REFRESH");
        for &point in &report.lost {
            if self.marked_lost.insert(point) {
                self.mark("LOSE", self.coordinates.pair(point));
            }
        }
        let value = match report.evaluation {
            Evaluation::Estimate(points) => points,
            Evaluation::WinIn(plies) => FIVE - plies as i32,
            Evaluation::LossIn(plies) => plies as i32 - FIVE,
        };
        self.mark("BEST", self.coordinates.pair(report.best_move));
        self.mark("VAL", value);
        self.mark("PV", labels(&report.line));
    }

    fn mark(&self, kind: &str, value: impl Display) {
        self.output.send(format_args!("MESSAGE REALTIME {kind} {value}"));
    }

    fn show_block(&self, report: &Report, index: usize) {
        let Variation { evaluation, line, .. } = &report.variations[index];
        let fields: [(&str, &dyn Display); _] = [
            ("PV", &index),
            ("NUMPV", &report.variations.len()),
            ("DEPTH", &report.depth),
            ("SELDEPTH", &report.selective_depth),
            ("TOTALNODES", &report.nodes),
            ("TOTALTIME", &report.elapsed.as_millis()),
            ("SPEED", &nodes_per_second(report)),
            ("EVAL", evaluation),
            ("WINRATE", &format!("{:.6}", evaluation.win_rate())),
            ("BESTLINE", &self.coordinates.pairs(line)),
            ("PV", &"DONE"),
        ];
        for (key, value) in fields {
            self.output.send(format_args!("INFO {key} {value}"));
        }
    }
}

fn report_line(report: &Report, number: &str, variation: &Variation) -> String {
    let Report { depth, selective_depth, nodes, elapsed, .. } = report;
    let count = match nodes {
        ..10_000 => nodes.to_string(),
        10_000..100_000_000 => format!("{}K", nodes / 1_000),
        _ => format!("{}M", nodes / 1_000_000),
    };
    let (evaluation, line) = (variation.evaluation, labels(&variation.line));
    let (speed, time) = (nodes_per_second(report) / 1_000, elapsed.as_millis());
    format!(
        "MESSAGE depth {depth}-{selective_depth}{number} ev {evaluation} n {count} n/ms {speed} tm {time} pv {line}"
    )
}

fn nodes_per_second(report: &Report) -> u128 {
    u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1)
}

fn labels(line: &[Point]) -> String {
    line.iter().map(Point::to_string).collect::<Vec<_>>().join(" ").to_ascii_uppercase()
}
