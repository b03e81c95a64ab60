//! The thread that owns the engine and answers, while the session goes on reading.

use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use super::command::{Query, TableCommand};
use super::database::Consultation;
use super::error::AnswerError;
use super::job::{Job, Request, Work};
use super::reply::Reply;
use super::reporter::Reporter;
use super::writer::LineWriter;
use crate::engine::{Engine, Limits, SearchError, SearchEvent};
use crate::game::{Game, Point};
use crate::opening::{balance_one, balance_two};
use crate::search::StopSignal;

/// How many of the table's entries in a thousand were in use when the search thread last looked.
#[derive(Default)]
pub struct Hashfull(AtomicU32);

impl Hashfull {
    pub fn show(&self, output: &LineWriter<impl Write>) {
        output.send(format_args!("MESSAGE the table is {:.1}% full", f64::from(self.0.load(Relaxed)) / 10.0));
    }

    fn follow(&self, event: &SearchEvent) {
        if let SearchEvent::Hashfull(permille) = *event {
            self.0.store(permille, Relaxed);
        }
    }
}

pub struct SearchThread<'a, W> {
    engine: Engine,
    output: &'a LineWriter<W>,
    hashfull: &'a Hashfull,
}

impl<'a, W: Write> SearchThread<'a, W> {
    pub fn new(output: &'a LineWriter<W>, hashfull: &'a Hashfull) -> Self {
        Self { engine: Engine::default(), output, hashfull }
    }

    /// Gives each request exactly one answer, or one error on a full board.
    pub fn work(mut self, jobs: Receiver<Job>) {
        for Job { work, options, clear_first, done } in jobs {
            self.engine.set_options(options);
            if clear_first {
                self.engine.clear();
            }
            self.hashfull.follow(&SearchEvent::Hashfull(self.engine.hashfull()));
            match work {
                Work::TableCommand(table_command) => self.run(table_command),
                Work::Request(request) => self.serve(*request, done),
            }
        }
    }

    fn serve(&mut self, request: Request, done: Sender<(Reply, Duration)>) {
        let reply = match self.answer(&request) {
            Ok(reply) => reply,
            Err(error) => return self.output.send(format_args!("ERROR {error}")),
        };
        // The session stops listening only when it ends.
        let _ = done.send((reply.clone(), request.received.elapsed()));
        reply.lines.iter().for_each(|line| self.output.send(line));
        drop(done);
        if let (Some(signal), &[point]) = (request.ponder_until, reply.points.as_slice()) {
            self.ponder(request.game, point, signal);
        }
    }

    fn answer(&mut self, request: &Request) -> Result<Reply, AnswerError> {
        let &Request { ref game, ref limits, coordinates, .. } = request;
        let points = match request.query {
            Query::Move => vec![self.search(request, limits.clone())?],
            Query::Lines(count) => vec![self.search(request, limits.clone().lines(count))?],
            Query::BalanceOne(target) => {
                let random = &mut self.engine.fork_random();
                vec![balance_one(&mut self.engine, game, limits, target, random)?]
            }
            Query::BalanceTwo(target) => {
                let random = &mut self.engine.fork_random();
                let (first, second) = balance_two(&mut self.engine, game, limits, target, random)?;
                [first].into_iter().chain(second).collect()
            }
            Query::Opening(step, ref points) => {
                let reply = step.answer(&mut self.engine, game, points, limits, coordinates)?;
                return Ok(if request.is_withdrawn() { step.withdrawal(coordinates) } else { reply });
            }
        };
        Ok(Reply::moves(coordinates, points))
    }

    fn search(&mut self, request: &Request, mut limits: Limits) -> Result<Point, SearchError> {
        // A client that asks may be waiting for a move, so it gets one. A score would mean nothing.
        if let Some(winner) = request.game.winner_by_five() {
            self.output.send(format_args!("MESSAGE the game is over: {winner} has already won"));
            return Ok(self.engine.search(&request.game, &limits.depth(1))?.best_move);
        }
        if let Some(book) = &request.book {
            let is_move = request.query == Query::Move;
            match book.consult(&mut self.engine, &request.game, &limits, is_move) {
                Consultation::Move(known) => {
                    let says = Some(known.appraisal.to_string()).filter(|says| !says.is_empty());
                    let says = says.map_or(String::new(), |says| format!(", which says {says}"));
                    self.output.send(format_args!(
                        "MESSAGE book move {} from the database{says}",
                        known.point.to_string().to_uppercase()
                    ));
                    return Ok(known.point);
                }
                Consultation::Search { barred } => limits = limits.barring(barred),
            }
        }
        let mut reporter = Reporter::new(self.output, request.coordinates, request.detail);
        let report = self.engine.search_with_events(&request.game, &limits, |event| {
            self.hashfull.follow(&event);
            reporter.follow(&event);
        })?;
        reporter.conclude(&report);
        request.book.iter().for_each(|book| book.learn(&request.game, &limits, &report, request.query != Query::Move));
        Ok(report.best_move)
    }

    /// Analyses the opponent's choice, which fills the table for every likely reply. With no limits
    /// it takes the largest table, so the next search keeps that.
    fn ponder(&mut self, mut game: Game, our_move: Point, signal: StopSignal) {
        if game.play(our_move).is_ok() && game.outcome().is_none() && !signal.is_raised() {
            let limits = Limits::new().lines(1).stop_on(signal);
            // If it fails, so will the next search, which has someone to tell.
            let _ = self.engine.search_with_events(&game, &limits, |event| self.hashfull.follow(&event));
        }
    }

    fn run(&mut self, table_command: TableCommand) {
        let (result, [verb, past], path) = match &table_command {
            TableCommand::ShowUsage => return self.hashfull.show(self.output),
            TableCommand::Save(path) => (self.engine.save_table(path), ["save the table to", "saved to"], path),
            TableCommand::Load(path) => (self.engine.load_table(path), ["load the table from", "loaded from"], path),
        };
        // The system's own message may quote the path, and no line may outgrow the GUI's buffer.
        let line = match result {
            Ok(entries) => format!("MESSAGE {entries} entries {past} \"{}\"", path.display()),
            Err(error) => format!("ERROR cannot {verb} \"{}\": {error}", path.display()),
        };
        self.output.send(&line[..line.floor_char_boundary(8_000)]);
    }
}
