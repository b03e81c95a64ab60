//! The engine plays a game against itself: `cargo run --release --example play`.

use pentad::{Engine, Game, Limits, Options, Point, Rule, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("i11 d11 e12 k11 l11")?)?;
    let mut engine = Engine::new(Options::new());
    while game.outcome().is_none() {
        let report = engine.search(&game, &Limits::new().nodes(50_000))?;
        println!("{} plays {}, with a score of {}", game.to_move(), report.best_move, report.evaluation);
        game.play(report.best_move)?;
    }
    game.outcome().inspect(|outcome| println!("{outcome}"));
    Ok(())
}
