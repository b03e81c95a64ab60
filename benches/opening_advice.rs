//! The adviser against a greedy player, under an opening rule: `cargo bench --bench opening_advice -- RULE [GAMES]`.
//!
//! Both have the same engine and the same time. The greedy player does at each step what one search says is best for
//! the colour that it holds, with no thought for the opponent's next choice.

use std::error::Error;
use std::time::Duration;

use pentad::opening::{Action, Area, Choice, Opening, OpeningRule, Player, advise};
use pentad::{Engine, Game, Limits, Options, Outcome, Point, Size};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DECISION_TIME: Duration = Duration::from_millis(100);
const MOVE_TIME: Duration = Duration::from_millis(10);
const DRAW_AT: usize = 120;

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let rule = args.next().map_or(Ok(OpeningRule::Taraguchi10), |word| word.parse())?;
    let games: u32 = args.next().map_or(Ok(200), |word| word.parse())?;
    let mut counts = [0; 3];
    for number in 0..games {
        counts[half_points(rule, number)?] += 1;
    }
    let [lost, drawn, won] = counts;
    let score = f64::from(2 * won + drawn) * 50.0 / f64::from(games);
    println!("{rule}: the adviser won {won}, drew {drawn} and lost {lost}, which is {score:.1} %");
    Ok(())
}

/// What the adviser gets from one game. It opens every other.
fn half_points(rule: OpeningRule, number: u32) -> Result<usize> {
    let adviser = if number.is_multiple_of(2) { Player::First } else { Player::Second };
    let mut engines = [(); 2].map(|()| Engine::new(Options::new().seed(number.into())));
    let mut opening = Opening::new(rule, Game::new(rule.game_rule(None)?, Size::STANDARD))?;
    while let Some(decider) = opening.decider() {
        let action = if decider == adviser {
            advise(&mut engines[0], &opening, &Limits::new().move_time(DECISION_TIME))?.ok_or("no advice")?.action
        } else {
            greedy(&mut engines[1], &opening)?
        };
        opening.act(action)?;
    }
    let mut game = opening.game().clone();
    game.set_max_moves(Some(DRAW_AT));
    loop {
        match game.outcome() {
            Some(Outcome::Draw) => return Ok(1),
            Some(Outcome::Win(color)) => return Ok(if opening.holder(color) == adviser { 2 } else { 0 }),
            None => {
                let engine = &mut engines[usize::from(opening.holder(game.to_move()) != adviser)];
                game.play(engine.search(&game, &Limits::new().move_time(MOVE_TIME))?.best_move)?;
            }
        }
    }
}

fn greedy(engine: &mut Engine, opening: &Opening) -> Result<Action> {
    let (game, limits) = (opening.game(), Limits::new().move_time(DECISION_TIME));
    Ok(match opening.choices().next().ok_or("no choice")? {
        Choice::Take => {
            let is_ahead = engine.search(game, &limits)?.evaluation.win_rate() >= 0.5;
            Action::Take(if is_ahead { game.to_move() } else { !game.to_move() })
        }
        Choice::Place(count, area) => Action::Place(best_stones(engine, game, count, area)?),
        Choice::Declare(count, area, _) => Action::Declare(best_stones(engine, game, count, area)?, 1),
        Choice::Offer => {
            let report = engine.search(game, &limits.lines(opening.declared()).fold_twins())?;
            Action::Offer(report.variations.iter().map(|line| line.first_move).collect())
        }
        _ => {
            let limits = Limits::new().move_time(DECISION_TIME / opening.offers().len() as u32);
            let mut rate = |&point| Ok((engine.search(&game.after(point)?, &limits)?.evaluation, point));
            let rated: Vec<_> = opening.offers().iter().map(&mut rate).collect::<Result<_>>()?;
            Action::Pick(rated.into_iter().max().ok_or("no offer")?.1)
        }
    })
}

/// Each stone is its colour's best in the area.
fn best_stones(engine: &mut Engine, game: &Game, count: usize, area: Area) -> Result<Vec<Point>> {
    let (mut game, before) = (game.clone(), game.moves().len());
    for stones in before..before + count {
        let allowed = game.legal_points().into_iter().filter(|&point| area.admits(game.size(), stones, point));
        let limits = Limits::new().move_time(DECISION_TIME / count as u32).only(allowed);
        game.play(engine.search(&game, &limits)?.best_move)?;
    }
    Ok(game.moves()[before..].to_vec())
}
