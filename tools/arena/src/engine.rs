//! The piskvork conversation with one engine.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use pentad::opening::{Action, Circumstances, Opening, OpeningRule};
use pentad::{Game, Point};

use crate::clock::Clock;
use crate::process::{Event, Heard, Process};
use crate::reply::{EngineReply, Pair, Verb};
use crate::traffic::TrafficLog;
use crate::{EngineSpec, Forfeit, ForfeitKind, Thought, Variant};

/// The `timeout_turn` of an engine with only a node limit. Leaving it out would leave the engine's
/// default in force, and 0 means "move at once". This is what Yixin-Board sends for "unlimited".
const AMPLE_TIME: Duration = Duration::from_secs(2000);

/// Says whether the match is being stopped.
pub type Stopping<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why an engine gave no usable answer.
pub enum EngineFailure {
    Forfeit(Forfeit),
    /// The match is being stopped, and the game does not count.
    Stopped,
    /// No game can be played with these settings.
    Fatal(anyhow::Error),
}

impl EngineFailure {
    pub fn forfeit(fault: ForfeitKind, detail: impl ToString) -> Self {
        Self::Forfeit(Forfeit { fault, detail: detail.to_string() })
    }
}

impl From<anyhow::Error> for EngineFailure {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

pub struct Answer<T> {
    pub value: T,
    pub thought: Thought,
    pub time_ms: u32,
}

/// An engine, whose process starts when it is needed and lasts from game to game.
pub struct RemoteEngine<'a> {
    spec: &'a EngineSpec,
    log: Option<PathBuf>,
    stopping: Stopping<'a>,
    process: Option<Process>,
    clock: Clock,
    /// Whether it has been sent this game's position, so that TURN is enough.
    knows_position: bool,
}

impl<'a> RemoteEngine<'a> {
    pub fn new(spec: &'a EngineSpec, log: Option<PathBuf>, stopping: Stopping<'a>) -> Self {
        Self { spec, log, stopping, process: None, clock: Clock::new(spec.limits), knows_position: false }
    }

    /// Ends the process. The next game starts a new one.
    pub fn shut_down(&mut self) {
        self.process = None;
    }

    pub fn start_game(&mut self, variant: Variant) -> Result<(), EngineFailure> {
        // A process that fell ill after its last game has not forfeited this one.
        let is_reused = self.process.is_some() && self.start(variant).is_ok();
        if !is_reused {
            self.shut_down();
            self.start(variant)?;
        }
        let info = self.info(variant)?;
        self.process()?.send(info);
        (self.clock, self.knows_position) = (Clock::new(self.spec.limits), false);
        Ok(())
    }

    /// The engine's move, which may be illegal.
    pub fn think(&mut self, game: &Game) -> Result<Answer<Point>, EngineFailure> {
        let position = self.position(game);
        self.knows_position = true;
        self.ask(&position, |reply| match reply {
            EngineReply::Stones(pairs) => pairs.first().copied().map(to_point),
            _ => None,
        })
    }

    /// The stones that the engine adds to a Swap2 opening, or none if it swaps.
    pub fn think_swap2(&mut self, game: &Game) -> Result<Answer<Vec<Point>>, EngineFailure> {
        self.ask(&format!("SWAP2BOARD\n{}DONE\n", lines_of(game.moves())), |reply| match reply {
            EngineReply::Stones(pairs) => Some(pairs.into_iter().map(to_point).collect()),
            EngineReply::Swap => Some(Ok(Vec::new())),
            _ => None,
        })
    }

    /// The engine's decision under any other opening rule, which may be illegal.
    pub fn decide(&mut self, rule: OpeningRule, opening: &Opening) -> Result<Answer<Action>, EngineFailure> {
        let Circumstances { after_swap, offers, .. } = opening.circumstances();
        let heading = format!("{} {} {} {}", rule.word(), opening.declared(), u8::from(after_swap), offers.len());
        let request =
            format!("OPENINGBOARD {heading}\n{}{}DONE\n", lines_of(opening.game().moves()), lines_of(&offers));
        self.ask(&request, |reply| match reply {
            EngineReply::Decision(verb, pairs) => Some(to_action(verb, pairs)),
            _ => None,
        })
    }

    /// Sends a request on the engine's clock, and waits for a reply that `read` takes for the answer.
    fn ask<T>(
        &mut self,
        request: &str,
        read: impl Fn(EngineReply) -> Option<Result<T, EngineFailure>>,
    ) -> Result<Answer<T>, EngineFailure> {
        let request = format!("INFO time_left {}\n{request}", self.clock.left().as_millis());
        let allowance = self.clock.allowance();
        let patience = allowance.unwrap_or_default() + self.spec.limits.hang;
        let asked = self.process()?.send(request);
        // Engines refuse INFO keys that they do not know, and then move all the same.
        let (value, thought, spent) = loop {
            let Heard { reply, thought, at } = self.next_reply(asked, patience)?;
            if let Some(value) = read(reply) {
                break (value, thought, at.saturating_duration_since(asked));
            }
        };
        if let Some(allowance) = allowance.filter(|&allowance| spent > allowance) {
            return Err(EngineFailure::forfeit(
                ForfeitKind::Time,
                format!("took {spent:.1?} of {allowance:.1?} allowed"),
            ));
        }
        self.clock.charge(spent);
        Ok(Answer { value: value?, thought, time_ms: spent.as_millis().try_into().unwrap_or(u32::MAX) })
    }

    fn start(&mut self, variant: Variant) -> Result<(), EngineFailure> {
        let (width, height) = (variant.size.width(), variant.size.height());
        let command = if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
        let process = self.process()?;
        process.discard_replies();
        let asked = process.send(format!("{command}\n"));
        loop {
            match self.next_reply(asked, self.spec.limits.hang)?.reply {
                EngineReply::Ok => return Ok(()),
                EngineReply::Refusal(line) => {
                    return Err(anyhow!("{} refused {command}: {line}", self.spec.name).into());
                }
                _ => {}
            }
        }
    }

    fn info(&self, variant: Variant) -> anyhow::Result<String> {
        let EngineSpec { limits, threads, memory_mb, info, .. } = self.spec;
        let standard = [
            ("rule", Some(variant.rule_code()?.into())),
            ("timeout_turn", Some(limits.time.or(limits.clock).unwrap_or(AMPLE_TIME).as_millis())),
            ("timeout_match", Some(limits.clock.unwrap_or_default().as_millis())),
            ("time_increment", Some(limits.increment.as_millis()).filter(|&ms| ms > 0)),
            ("max_node", limits.nodes.map(u128::from)),
            ("max_moves", variant.draw_at.map(|stones| stones as u128)),
            ("max_memory", Some(u128::from(*memory_mb) << 20)),
            ("thread_num", Some((*threads).into())),
        ];
        let standard = standard.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
        Ok(standard.chain(info.iter().map(|(key, value)| format!("INFO {key} {value}\n"))).collect())
    }

    fn position(&self, game: &Game) -> String {
        let moves = game.moves();
        match moves.last() {
            None => "BEGIN\n".into(),
            Some(last) if self.knows_position => format!("TURN {},{}\n", last.x(), last.y()),
            Some(_) => {
                // 1 marks the engine's stones and 2 the opponent's, of which the last is one.
                let stone =
                    |(ply, at): (usize, &Point)| format!("{},{},{}\n", at.x(), at.y(), 1 + (moves.len() - ply) % 2);
                format!("BOARD\n{}DONE\n", moves.iter().enumerate().map(stone).collect::<String>())
            }
        }
    }

    fn next_reply(&mut self, asked: Instant, patience: Duration) -> Result<Heard, EngineFailure> {
        while !(self.stopping)() {
            match self.process()?.poll() {
                Event::Reply(heard) if heard.at.saturating_duration_since(asked) <= patience => return Ok(heard),
                Event::Gone(reason) => return Err(EngineFailure::forfeit(ForfeitKind::Crash, reason)),
                Event::Silence if asked.elapsed() <= patience => {}
                _ => return Err(EngineFailure::forfeit(ForfeitKind::Hang, format!("no answer in {patience:.1?}"))),
            }
        }
        Err(EngineFailure::Stopped)
    }

    fn process(&mut self) -> anyhow::Result<&mut Process> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let open =
                    |path: &PathBuf| TrafficLog::open(path).with_context(|| format!("cannot write {}", path.display()));
                let log = self.log.as_ref().map(open).transpose()?;
                Process::spawn(self.spec, log).with_context(|| format!("cannot run {}", self.spec.program.display()))?
            }
        };
        Ok(self.process.insert(process))
    }
}

fn lines_of(points: &[Point]) -> String {
    points.iter().map(|at| format!("{},{}\n", at.x(), at.y())).collect()
}

fn to_action(verb: Verb, pairs: Vec<Pair>) -> Result<Action, EngineFailure> {
    let points: Vec<_> = pairs.into_iter().map(to_point).collect::<Result<_, _>>()?;
    Ok(match (verb, &points[..]) {
        (Verb::Place, _) => Action::Place(points),
        (Verb::Declare(offers), _) => Action::Declare(points, offers),
        (Verb::Take(color), _) => Action::Take(color),
        (Verb::Offer, _) => Action::Offer(points),
        (Verb::Keep, &[point]) => Action::Pick(point),
        (Verb::Keep, _) => return Err(EngineFailure::forfeit(ForfeitKind::IllegalMove, "one offer must be kept")),
    })
}

fn to_point((x, y): Pair) -> Result<Point, EngineFailure> {
    let point = usize::try_from(x).ok().zip(usize::try_from(y).ok()).and_then(|(x, y)| Point::new(x, y));
    point.ok_or_else(|| EngineFailure::forfeit(ForfeitKind::IllegalMove, format!("{x},{y} is off the board")))
}
