//! Proves a position won or lost: `cargo run --release --example solve h8a1i8o1`.

use std::time::Duration;

use pentad::solve::{Solver, Verdict};
use pentad::{Game, Options, Point, Rule, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position = std::env::args().nth(1).unwrap_or_else(|| "h8a1i8o1".into());
    let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list(&position)?)?;
    match Solver::new(Options::new()).time(Duration::from_secs(10)).solve(&game)?.verdict {
        Verdict::Win(proof) | Verdict::Loss(proof) => {
            proof.verify()?;
            let line: Vec<String> = proof.line().iter().map(Point::to_string).collect();
            println!("{} wins: {}", proof.winner(), line.join(" "));
        }
        Verdict::NoWin => println!("{} has no win", game.to_move()),
        Verdict::Unknown => println!("no answer in time"),
    }
    Ok(())
}
