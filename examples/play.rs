//! The engine plays a game against itself: `cargo run --release --example play`.

use pentad::{Engine, Game, Limits, Options, Outcome, Point, Rule, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Rule::Freestyle, Size::square(15)?);
    for point in Point::parse_list("i11 d11 e12 k11 l11")? {
        game.play(point)?;
    }
    let mut engine = Engine::new(Options::new());
    while game.outcome().is_none() {
        let report = engine.search(&game, &Limits::new().nodes(50_000))?;
        println!("{} plays {}, with a score of {}", game.to_move(), report.best_move, report.evaluation);
        game.play(report.best_move)?;
    }
    match game.outcome() {
        Some(Outcome::Win(winner)) => println!("{winner} wins"),
        _ => println!("Draw"),
    }
    Ok(())
}
