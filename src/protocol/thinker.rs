//! The thread that owns the engine and answers, while the session goes on reading.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::commentary::{Commentary, Detail};
use super::openings::Step;
use super::output::Output;
use super::wire::Wire;
use crate::engine::{Engine, Limits, Options, Progress, SearchError};
use crate::game::{Game, Point};
use crate::opening::{balance_one, balance_two};
use crate::search::StopSignal;

/// What a client wants to know of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Move,
    /// A move, with an analysis of so many lines.
    Lines(usize),
    /// The move, or the two, that bring the score nearest to this.
    BalanceOne(i32),
    BalanceTwo(i32),
    /// A step of an opening, and the fifth moves on offer.
    Opening(Step, Vec<Point>),
}

/// Something to do with the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    ShowUsage,
    Save(PathBuf),
    Load(PathBuf),
}

/// A question, and the terms on which to answer it.
pub struct Request {
    pub question: Question,
    pub game: Game,
    pub wire: Wire,
    pub detail: Detail,
    pub limits: Limits,
    pub received: Instant,
    /// If there is to be pondering after the move, what ends it.
    pub ponder_until: Option<StopSignal>,
    /// For a step of an opening in Yixin-Board, says that the answer is no longer wanted.
    pub withdrawn: Option<StopSignal>,
}

impl Request {
    /// An undo is a stop and then a new position, so after a stop this waits a moment to see.
    fn is_withdrawn(&self) -> bool {
        const MOMENT: Duration = Duration::from_millis(30);
        self.withdrawn.as_ref().is_some_and(|withdrawn| {
            if self.limits.is_stopped() && !withdrawn.is_raised() {
                std::thread::sleep(MOMENT);
            }
            withdrawn.is_raised()
        })
    }
}

pub enum Work {
    Request(Box<Request>),
    Errand(Errand),
}

/// One piece of work, with the state that the engine is to be in.
pub struct Job {
    pub work: Work,
    pub options: Options,
    pub clear_first: bool,
    /// Gets the reply and the time that it took before the client does, so the session has it before
    /// the client can react. It is dropped once the client has been answered too.
    pub done: Sender<(Reply, Duration)>,
}

/// The answer to a question.
#[derive(Clone, Default)]
pub struct Reply {
    pub lines: Vec<String>,
    /// The stones that it puts on the board, the engine's first.
    pub points: Vec<Point>,
    /// The next move is the opponent's, even if that changes the colours.
    pub hands_over: bool,
}

impl Reply {
    fn moves(wire: Wire, points: Vec<Point>) -> Self {
        Self { lines: vec![wire.pairs(&points)], points, hands_over: false }
    }
}

/// How many of the table's entries in a thousand were in use when the thinker last looked.
#[derive(Default)]
pub struct Gauge(AtomicU32);

impl Gauge {
    pub fn show(&self, output: &Output<impl Write>) {
        output.send(format_args!("MESSAGE the table is {:.1}% full", f64::from(self.0.load(Relaxed)) / 10.0));
    }

    fn follow(&self, progress: &Progress) {
        if let Progress::TableFill(permille) = *progress {
            self.0.store(permille, Relaxed);
        }
    }
}

pub struct Thinker<'a, W> {
    engine: Engine,
    output: &'a Output<W>,
    gauge: &'a Gauge,
}

impl<'a, W: Write> Thinker<'a, W> {
    pub fn new(output: &'a Output<W>, gauge: &'a Gauge) -> Self {
        Self { engine: Engine::default(), output, gauge }
    }

    /// Gives each request exactly one answer, or one error on a full board.
    pub fn work(mut self, jobs: Receiver<Job>) {
        for Job { work, options, clear_first, done } in jobs {
            self.engine.set_options(options);
            if clear_first {
                self.engine.clear();
            }
            self.gauge.follow(&Progress::TableFill(self.engine.table_fill()));
            match work {
                Work::Errand(errand) => self.run(errand),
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

    fn answer(&mut self, request: &Request) -> Result<Reply, SearchError> {
        let &Request { ref game, ref limits, wire, .. } = request;
        let points = match request.question {
            Question::Move => vec![self.search(request, limits.clone())?],
            Question::Lines(count) => vec![self.search(request, limits.clone().lines(count))?],
            Question::BalanceOne(target) => {
                let random = &mut self.random();
                vec![balance_one(&mut self.engine, game, limits, target, random)?]
            }
            Question::BalanceTwo(target) => {
                let random = &mut self.random();
                let (first, second) = balance_two(&mut self.engine, game, limits, target, random)?;
                [first].into_iter().chain(second).collect()
            }
            Question::Opening(step, ref offers) => {
                let random = &mut self.random();
                let reply = step.answer(&mut self.engine, (game, offers), limits, wire, random)?;
                return Ok(if request.is_withdrawn() { step.withdrawal(wire) } else { reply });
            }
        };
        Ok(Reply::moves(wire, points))
    }

    fn random(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::from_rng(self.engine.random())
    }

    fn search(&mut self, request: &Request, limits: Limits) -> Result<Point, SearchError> {
        // A client that asks may be waiting for a move, so it gets one. A score would mean nothing.
        if let Some(winner) = request.game.winner_by_five() {
            self.output.send(format_args!("MESSAGE the game is over: {winner} has already won"));
            return Ok(self.engine.search(&request.game, &limits.depth(1))?.best_move);
        }
        let mut commentary = Commentary::new(self.output, request.wire, request.detail);
        let report = self.engine.search_closely(&request.game, &limits, |progress| {
            self.gauge.follow(&progress);
            commentary.follow(&progress);
        })?;
        commentary.conclude(&report);
        Ok(report.best_move)
    }

    /// Analyses the opponent's choice, which fills the table for every likely reply. With no limits
    /// it takes the largest table, so the next search keeps that.
    fn ponder(&mut self, mut game: Game, our_move: Point, signal: StopSignal) {
        if game.play(our_move).is_ok() && game.outcome().is_none() && !signal.is_raised() {
            let limits = Limits::new().lines(1).stop_on(signal);
            // If it fails, so will the next search, which has someone to tell.
            let _ = self.engine.search_closely(&game, &limits, |progress| self.gauge.follow(&progress));
        }
    }

    fn run(&mut self, errand: Errand) {
        let (result, [verb, past], path) = match &errand {
            Errand::ShowUsage => return self.gauge.show(self.output),
            Errand::Save(path) => (self.engine.save_table(path), ["save the table to", "saved to"], path),
            Errand::Load(path) => (self.engine.load_table(path), ["load the table from", "loaded from"], path),
        };
        // The system's own message may quote the path, and no line may outgrow the GUI's buffer.
        let line = match result {
            Ok(entries) => format!("MESSAGE {entries} entries {past} \"{}\"", path.display()),
            Err(error) => format!("ERROR cannot {verb} \"{}\": {error}", path.display()),
        };
        self.output.send(&line[..line.floor_char_boundary(8_000)]);
    }
}
