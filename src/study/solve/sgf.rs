//! A proof as a tree of variations.

use std::io::{self, Write};

use super::cache::Cache;
use super::proof::{Attack, Plan, Proof, Start};
use super::verify::picture;
use crate::format::Record;
use crate::format::sgf::Tree;
use crate::game::{Game, Point, Size};

impl Proof {
    /// Writes the strategy as an SGF tree, whose main line is [`Proof::line`].
    ///
    /// The last variation at each turn of the loser stands for all the moves that are not shown.
    pub fn write_sgf(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut record = Record::new(Game::clone(&self.game));
        record.comments.insert(self.game.moves().len(), format!("{} wins", self.winner()));
        let mut writer =
            Writer { tree: Tree::new(out, &record)?, game: record.game, ply: 0, shown: Cache::new(1 << 17) };
        match &self.start {
            Start::Winner(attack) => writer.attack(attack, false)?,
            Start::Loser(plan) => writer.defend(plan, false)?,
        }
        writer.tree.finish()
    }
}

struct Writer<'a> {
    tree: Tree<'a>,
    game: Game,
    ply: usize,
    shown: Cache<([u64; Size::MAX], Attack), ()>,
}

impl Writer<'_> {
    /// A position that comes up again is shown `briefly`, by its main line, or the tree would grow beyond use.
    fn attack(&mut self, attack: &Attack, briefly: bool) -> io::Result<()> {
        self.tree.follow(attack.point)?;
        let key = (picture(&self.game), attack.clone());
        let repeats = !briefly && attack.plies() > 3 && self.shown.get(&key).is_some();
        if repeats {
            self.tree.comment("An earlier variation shows all the defences here")?;
        } else if !briefly && attack.plies() > 3 {
            self.shown.insert(key, ());
        }
        self.after(attack.point, |writer| writer.defend(&attack.plan, briefly || repeats))
    }

    fn defend(&mut self, plan: &Plan, briefly: bool) -> io::Result<()> {
        let variations = plan.variations(&self.game).take(if briefly { 1 } else { usize::MAX });
        let variations: Vec<_> = variations.map(|(reply, answer)| (reply, answer.clone())).collect();
        for (reply, answer) in &variations {
            if variations.len() == 1 {
                self.tree.follow(*reply)?
            } else {
                self.tree.branch(self.ply, *reply)?
            }
            if plan.listed(*reply).is_none() {
                self.tree.comment("Or any other move")?;
            }
            self.after(*reply, |writer| writer.attack(answer, briefly))?;
        }
        Ok(())
    }

    fn after(&mut self, point: Point, write: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.game.play(point).map_err(io::Error::other)?;
        self.ply += 1;
        write(self)?;
        self.ply -= 1;
        self.game.undo();
        Ok(())
    }
}
