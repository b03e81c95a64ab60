//! The lower levels against a scripted player, who blocks every four and open three, and else extends its longest row.

use pentad::play::{Phase, Seat, Setup};
use pentad::{Color, Game, Level, Limits, Options, Outcome, Point, Rule, Size, Stone, Warning, WarningKind};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The length and the open ends of the best row that a stone of `color` on `point` would make.
fn best_row(game: &Game, point: Point, color: Color) -> Option<(u32, u32)> {
    let row = |(dx, dy): (isize, isize)| {
        let (mut length, mut open_ends) = (1, 0);
        for way in [-1, 1] {
            let at =
                |n: isize| Point::new(point.x().checked_add_signed(dx * n)?, point.y().checked_add_signed(dy * n)?);
            let mut ray = (1..).map_while(|n| at(way * n).filter(|&at| game.size().contains(at))).peekable();
            while ray.next_if(|&at| game.stone(at) == Some(Stone::Live(color))).is_some() {
                length += 1;
            }
            open_ends += u32::from(ray.next().is_some_and(|end| game.stone(end).is_none()));
        }
        (length, open_ends)
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().map(row).max()
}

fn scripted_move(game: &Game, random: &mut impl Rng) -> Point {
    let blocks = Warning::of(game).filter(|warning| warning.kind != WarningKind::Fork).map(|warning| warning.blocks);
    let mut moves = blocks.filter(|blocks| !blocks.is_empty()).unwrap_or_else(|| game.legal_points());
    moves.shuffle(random);
    moves.into_iter().max_by_key(|&point| best_row(game, point, game.to_move())).unwrap()
}

/// Of 200 games from dealt openings, with each colour and each of the two usual sizes.
fn scripted_wins(level: Level) -> usize {
    let wins = |&seed: &u64| {
        let (ours, random) = (Color::BOTH[seed as usize % 2], &mut ChaCha8Rng::seed_from_u64(seed));
        let [black, white] = Color::BOTH.map(|color| if color == ours { Seat::Person } else { Seat::Engine(level) });
        let setup = Setup::new(black, white).options(Options::new().seed(seed)).limits(Limits::new());
        let mut game = setup.deal(Rule::Freestyle, Size::square(if seed % 4 < 2 { 11 } else { 15 }).unwrap()).unwrap();
        loop {
            match game.phase() {
                Phase::Over(outcome) => return outcome == Outcome::Win(ours),
                Phase::Engine(_) => _ = game.play_engine().unwrap(),
                _ => game.play(scripted_move(game.game(), random)).unwrap(),
            }
        }
    };
    (0..200).filter(wins).count()
}

#[test]
fn the_ladder_can_be_climbed() {
    let wins = [Level::Beginner, Level::Club].map(scripted_wins);
    println!("the script wins {wins:?} of 200");
    assert!(wins[0] >= 170 && (45..=75).contains(&wins[1]), "{wins:?}");
}
