//! The fast board against the referee, against itself recomputed, and under symmetry.

use pentad::unstable::{Board, Cell, Position, Threat};
use pentad::{Color, Game, Network, Point, Rule, Size, Stone};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::positions::{RULES, empty_points, mirrored, played, point, positions, seeded, would_win};

/// All that a caller can see of a board.
fn snapshot(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let colors = [Color::Black, Color::White];
    let spot = |cell| (cell, board.patterns(cell), colors.map(|color| board.classes(cell, color)));
    let spots: Vec<_> = board.empty_cells().iter().map(spot).collect();
    let threats = colors.map(|color| Vec::from_iter(Threat::ALL[1..].iter().map(|&t| board.threats(color, t).clone())));
    (board.key(), board.to_move(), board.moves_left(), board.near_cells(), spots, threats)
}

fn threat(board: &Board, point: Point, color: Color) -> Threat {
    board.patterns(point.into()).of(color).threat()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn fives_and_forbidden_points_are_the_referees(game in positions(5..=22, 20..=75, false)) {
        let mut board = Board::new(&game);
        for point in empty_points(&game) {
            for color in [Color::Black, Color::White] {
                prop_assert_eq!(threat(&board, point, color) == Threat::Five, would_win(&game, point, color), "{}", point);
            }
            prop_assert_eq!(board.is_forbidden(point.into()), game.is_forbidden(point), "{}", point);
        }
    }

    #[test]
    fn a_four_is_a_move_that_threatens_five(game in positions(5..=9, 20..=70, true)) {
        let (board, us) = (Board::new(&game), game.to_move());
        for point in empty_points(&game) {
            let mut next = game.clone();
            if next.play(point).is_ok() && next.outcome().is_none() {
                let threatens = empty_points(&next).into_iter().any(|five| would_win(&next, five, us));
                prop_assert_eq!(threat(&board, point, us) >= Threat::Four, threatens, "{}", point);
            }
        }
    }

    #[test]
    fn incremental_state_equals_recomputed(
        mut game in positions(5..=22, 0..=50, false),
        moves in prop::collection::vec(any::<Index>(), 1..12),
    ) {
        let network = Network::default();
        let mut position = Position::new(&game, &network);
        let mut earlier = Vec::new();
        for choice in moves {
            earlier.push((snapshot(position.board()), Position::new(&game, &network).evaluate()));
            let point = *choice.get(&empty_points(&game));
            position.make(point.into());
            game.place(point, Stone::Live(game.to_move())).unwrap();
            game.set_to_move(!game.to_move());
            prop_assert_eq!(snapshot(position.board()), snapshot(&Board::new(&game)));
            // Only now and then, so that the evaluation has several moves to catch up with.
            if choice.index(3) == 0 {
                prop_assert_eq!(position.evaluate(), Position::new(&game, &network).evaluate());
            }
        }
        for before in earlier.into_iter().rev() {
            position.unmake();
            prop_assert_eq!((snapshot(position.board()), position.evaluate()), before);
        }
    }

    #[test]
    fn the_eight_symmetries_change_nothing(game in positions(5..=22, 5..=50, false)) {
        let network = Network::default();
        let mut original = Position::new(&game, &network);
        for symmetry in 1..8 {
            let (image, map) = mirrored(&game, symmetry);
            let mut mirror = Position::new(&image, &network);
            prop_assert_eq!(mirror.evaluate(), original.evaluate());
            let near = original.board().near_cells().iter().map(|cell| Cell::from(map(cell.into()))).collect();
            prop_assert_eq!(mirror.board().near_cells(), near);
            for point in empty_points(&game) {
                let (cell, twin) = (Cell::from(point), Cell::from(map(point)));
                prop_assert_eq!(mirror.board().patterns(twin), original.board().patterns(cell));
                prop_assert_eq!(mirror.scratch_board().is_forbidden(twin), original.scratch_board().is_forbidden(cell));
            }
        }
    }
}

#[test]
fn the_key_tells_apart_all_that_changes_the_value() {
    let changed = |change: fn(&mut Game)| {
        let mut game = played(Rule::Freestyle, "");
        change(&mut game);
        game
    };
    let mut games = RULES.map(|rule| played(rule, "")).to_vec();
    games.extend(
        [(15, 16), (16, 15)].map(|(width, height)| Game::new(Rule::Freestyle, Size::new(width, height).unwrap())),
    );
    games.push(changed(|game| game.set_to_move(Color::White)));
    games.push(changed(|game| game.set_max_moves(Some(200))));
    games.push(changed(|game| game.place(point("h8"), Stone::Dead).unwrap()));
    games.push(changed(|game| game.place(point("h8"), Stone::Live(Color::Black)).unwrap()));
    games.push(changed(|game| game.place(point("h8"), Stone::Live(Color::White)).unwrap()));
    let keys: std::collections::HashSet<_> = games.iter().map(|game| Board::new(game).key()).collect();
    assert_eq!(keys.len(), games.len());
}
