//! A proof as a tree of variations.

use std::io::{self, Write};

use super::cache::Cache;
use super::proof::{Attack, Plan, Proof, ProofRoot};
use super::verify::exact_key;
use crate::format::sgf::{self, Purpose};
use crate::format::{Move, Node, Record};
use crate::game::{Game, Point, Size};

impl Proof {
    /// Writes the strategy as an SGF tree, whose main line is [`Proof::line`].
    ///
    /// The last variation at each turn of the loser stands for all the moves that are not shown.
    pub fn write_sgf(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut record = Record::of_game(&self.game);
        let last = record.main_line().last().unwrap_or(Record::ROOT);
        record[last].comment = format!("{} wins", self.winner());
        let tree = sgf::Writer::new(out, &record, Purpose::Proof)?;
        let mut writer = ProofWriter { tree, game: Game::clone(&self.game), shown: Cache::new(1 << 17) };
        match &self.start {
            ProofRoot::Winner(attack) => writer.attack(attack, false)?,
            ProofRoot::Loser(plan) => writer.defend(plan, false)?,
        }
        writer.tree.finish()
    }
}

struct ProofWriter<'a> {
    tree: sgf::Writer<'a>,
    game: Game,
    shown: Cache<([u64; Size::MAX], Attack), ()>,
}

impl ProofWriter<'_> {
    /// A position that comes up again is shown `briefly`, by its main line, or the tree would grow beyond use.
    fn attack(&mut self, attack: &Attack, briefly: bool) -> io::Result<()> {
        let key = (exact_key(&self.game), attack.clone());
        let repeats = !briefly && attack.plies() > 3 && self.shown.get(&key).is_some();
        let comment = if repeats { "An earlier variation shows all the defences here" } else { "" };
        self.tree.follow(&self.node(attack.point, comment))?;
        if !repeats && !briefly && attack.plies() > 3 {
            self.shown.insert(key, ());
        }
        self.after(attack.point, |writer| writer.defend(&attack.plan, briefly || repeats))
    }

    fn defend(&mut self, plan: &Plan, briefly: bool) -> io::Result<()> {
        let variations = plan.variations(&self.game).take(if briefly { 1 } else { usize::MAX });
        let variations: Vec<_> = variations.map(|(reply, answer)| (reply, answer.clone())).collect();
        let depth = self.tree.depth();
        for (reply, answer) in &variations {
            let node = self.node(*reply, if plan.listed(*reply).is_none() { "Or any other move" } else { "" });
            if variations.len() == 1 { self.tree.follow(&node) } else { self.tree.branch(depth, &node) }?;
            self.after(*reply, |writer| writer.attack(answer, briefly))?;
        }
        Ok(())
    }

    fn node(&self, point: Point, comment: &str) -> Node {
        let mut node = Node::playing(self.game.to_move(), Move::Stone(point));
        node.comment = comment.into();
        node
    }

    fn after(&mut self, point: Point, write: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.game.play(point).map_err(io::Error::other)?;
        write(self)?;
        self.game.undo();
        Ok(())
    }
}
