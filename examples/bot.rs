//! A level-2 opponent that gives hints and saves its game: `cargo run --release --example bot`.

use pentad::format::Diagram;
use pentad::play::{Phase, Seat, Setup};
use pentad::{Level, Point, Rule, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Setup::new(Seat::Person, Seat::Engine(Level::Club)).deal(Rule::Freestyle, Size::STANDARD)?;
    let mut lines = std::io::stdin().lines();
    while game.outcome().is_none() {
        if let Phase::Engine(color) = game.phase() {
            println!("{color} plays {}", game.play_engine()?);
            continue;
        }
        println!("{}\nYour move, or hint:", Diagram::new(game.game()));
        let Some(line) = lines.next().transpose()? else { break };
        match line.trim().parse::<Point>() {
            Ok(point) => game.play(point).unwrap_or_else(|why| println!("{why}")),
            Err(_) if line.trim() == "hint" => println!("Try {}", game.hint()?),
            Err(why) => println!("{why}"),
        }
    }
    game.outcome().inspect(|outcome| println!("{outcome}"));
    // An earlier game is never replaced.
    let name = (1..).map(|number| format!("bot-{number}.sgf")).find(|name| !std::fs::exists(name).unwrap_or(false));
    Ok(game.record().save(name.unwrap_or_default(), false)?)
}
