//! A position on the command line: a point in a game, or stones set up by hand.

use anyhow::{Context, Result, bail, ensure};

use super::common::CommonArgs;
use super::input::{InputArgs, InputSource, replay};
use pentad::format::{BadMove, Encoding, Record, Replay};
use pentad::{Color, Game, Point, Stone};

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    input: InputArgs,

    /// The position after this many moves of the game [default: all]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Black stones to set up, before any moves
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,

    /// White stones to set up, before any moves
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,

    /// Who moves once the stones are set up: black or white [default: White if Black has more]
    #[arg(long, value_name = "COLOR", value_parser = color)]
    to_move: Option<Color>,
}

impl PositionArgs {
    pub fn game(&self, common: &CommonArgs) -> Result<Game> {
        Ok(self.replay(common)?.end)
    }

    /// The game up to the position.
    pub fn replay(&self, common: &CommonArgs) -> Result<Replay> {
        ensure!(!self.input.is_empty() || !self.input.chooses(), "there is no file to choose a game from");
        let is_blank = self.input.is_empty()
            || matches!(&self.input.sources()[..], [InputSource::Typed(text)] if text.trim().is_empty());
        let record = if is_blank { Record::new(common.size()) } else { self.input.single(common)? };
        let mut replay = replay(self.after_set_up(record, common)?, common)?;
        self.ply.into_iter().for_each(|ply| replay.truncate(ply));
        let legal = replay.turns.len();
        if let Some(bad) = &replay.bad_move {
            let why = if let BadMove::Illegal(_, why) = bad { why.to_string() } else { bad.to_string() };
            bail!("move {} of the position: {why} (--ply {legal} stops before it)", legal + 1);
        }
        ensure!(self.ply.is_none_or(|ply| ply == legal), "--ply is past the end: the game has {legal} moves");
        Ok(replay)
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.input.encoding
    }

    /// Whether the command line has any part of a position.
    pub fn is_given(&self) -> bool {
        !self.input.is_empty() || self.has_set_up()
    }

    /// Whether the moves, if there are any, were typed as arguments.
    pub fn is_typed(&self) -> bool {
        matches!(self.input.sources()[..], [InputSource::Typed(_)])
    }

    fn has_set_up(&self) -> bool {
        self.black.is_some() || self.white.is_some() || self.to_move.is_some()
    }

    /// The moves of `record`, played from the stones that the options set up.
    fn after_set_up(&self, record: Record, common: &CommonArgs) -> Result<Record> {
        if !self.has_set_up() {
            return Ok(record);
        }
        let moves: Vec<_> = record.main_line().filter_map(|id| Some(record[id].play.clone()?.1)).collect();
        let mut game = replay(record, common)?.start;
        ensure!(game.stones().next().is_none(), "the game has set-up stones of its own");
        let black = set_up(&mut game, self.black.as_deref(), Color::Black).context("in --black")?;
        let white = set_up(&mut game, self.white.as_deref(), Color::White).context("in --white")?;
        if self.to_move.is_some() && !moves.is_empty() && black + white == 0 {
            bail!("--to-move goes with --black and --white: in a list of moves Black is first");
        }
        game.set_to_move(self.to_move.unwrap_or(game.usual_mover()));
        let mut record = Record::of_game(&game);
        record.add_line(Record::ROOT, game.to_move(), moves);
        Ok(record)
    }
}

/// Returns the number of stones.
fn set_up(game: &mut Game, points: Option<&str>, color: Color) -> Result<usize> {
    let points = Point::parse_list(points.unwrap_or_default())?;
    points.iter().try_for_each(|&point| game.place(point, Stone::Live(color)))?;
    Ok(points.len())
}

pub fn color(text: &str) -> Result<Color> {
    let named = Color::BOTH.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(text));
    named.context("expected black or white")
}
