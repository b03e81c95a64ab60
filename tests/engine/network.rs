//! The network's kernels and files.

use std::sync::LazyLock;

use pentad::unstable::weights::{ACTIVATION_ONE, ROWS, TENSORS};
use pentad::unstable::{Block, NetworkFile, Position, Simd};
use pentad::{Color, Engine, Game, Limits, Network, Options, Point, Rule, Size, Stone};
use proptest::prelude::*;
use proptest::sample::Index;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use crate::client::{Client, binary, board};
use crate::positions::{empty_points, played, points, positions, seeded};

/// The signature of play on small boards, of which `bench` has none. A change that alters it lands on a match.
const SMALL_BOARD_NODES: u64 = 20_149;

fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn zeros() -> NetworkFile {
    NetworkFile { name: "zeros".into(), rows: vec![Block([0; _]); ROWS] }
}

/// Weights of every size, so that sums wrap and clip; and small ones, so that they do not all.
static NOISE: LazyLock<[Network; 2]> = LazyLock::new(|| {
    [0, 8].map(|shift| {
        let mut noise = zeros();
        ChaCha8Rng::seed_from_u64(1).fill_bytes(bytemuck::cast_slice_mut(&mut noise.rows));
        noise.rows.iter_mut().for_each(|row| row.0 = row.0.map(|weight| weight >> shift));
        noise.into()
    })
});

/// The score, and the policy of each empty point.
fn outputs(position: &mut Position) -> Vec<i32> {
    let mut outputs = vec![position.evaluate().points()];
    position.rate_moves(&position.board().empty_cells(), |_, policy| outputs.push(policy));
    outputs
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_instruction_set_gives_the_same_results(
        game in positions(5..=22, 0..=40, false),
        moves in prop::collection::vec(any::<Index>(), 0..6),
        noise in 0..=2_usize,
    ) {
        let network = NOISE.get(noise).cloned().unwrap_or_default();
        let outputs_with = |simd| {
            let (mut position, mut empty) = (Position::with_simd(&game, &network, simd), empty_points(&game));
            moves.iter().for_each(|choice| position.make(empty.remove(choice.index(empty.len())).into()));
            outputs(&mut position)
        };
        let all: Vec<_> = Simd::available().map(outputs_with).collect();
        prop_assert!(all.iter().all(|outputs| *outputs == all[0]));
    }

    #[test]
    fn moves_made_and_taken_back_leave_what_a_fresh_position_says(
        game in positions(5..=22, 0..=40, false),
        steps in prop::collection::vec((any::<Index>(), 0..6_u8), 1..30),
    ) {
        let (network, mut made) = (Network::default(), Vec::new());
        let mut position = Position::new(&game, &network);
        for (choice, step) in steps {
            let empty: Vec<_> = position.board().empty_cells().iter().collect();
            if step < 2 && made.pop().is_some() {
                position.unmake();
            } else if position.board().moves_left() > 0 {
                made.push(*choice.get(&empty));
                position.make(*choice.get(&empty));
            }
            // Only now and then, as the network catches up with several moves at once.
            if step % 2 == 0 {
                let (placed, last_two) = made.split_at(made.len().saturating_sub(2));
                let mut later = game.clone();
                for &cell in placed {
                    later.place(cell.into(), Stone::Live(later.to_move())).unwrap();
                    later.set_to_move(!later.to_move());
                }
                let mut fresh = Position::new(&later, &network);
                last_two.iter().for_each(|&cell| fresh.make(cell));
                prop_assert_eq!(outputs(&mut position), outputs(&mut fresh));
            }
        }
    }

    #[test]
    fn any_weights_give_a_legal_move(mut game in positions(5..=22, 0..=40, false), noise in 0..2_usize) {
        let mut engine = Engine::new(Options::new().network(NOISE[noise].clone()));
        let report = engine.search(&game, &Limits::new().nodes(500)).unwrap();
        prop_assert_eq!(game.play(report.best_move), Ok(()));
    }
}

#[test]
fn a_pass_is_evaluated_for_the_other_side() {
    let (mut game, network) = (played(Rule::Freestyle, "f3e6g7e7i5g5f6"), Network::default());
    // The policy looks at the last moves, which a game forgets when it is set up.
    game.set_to_move(game.to_move());
    let mut position = Position::new(&game, &network);
    let before = outputs(&mut position);
    position.scratch_board().pass();
    game.set_to_move(!game.to_move());
    assert_eq!(outputs(&mut position), outputs(&mut Position::new(&game, &network)));
    position.scratch_board().unpass();
    assert_eq!(outputs(&mut position), before);
}

#[test]
fn only_renju_judges_the_same_stones_by_their_colour() {
    let (network, moves) = (Network::default(), points("h8i9g9g7"));
    let score = |rule, first: Color| {
        let mut game = Game::new(rule, Size::STANDARD);
        for (&point, color) in moves.iter().zip([first, !first].into_iter().cycle()) {
            game.place(point, Stone::Live(color)).unwrap();
        }
        game.set_to_move(first);
        let (mut position, cell) = (Position::new(&game, &network), Point::new(8, 6).unwrap().into());
        (position.evaluate(), position.board().patterns(cell).of(first).index())
    };
    let [black, white] = Color::BOTH.map(|first| score(Rule::Renju, first));
    let freestyle = score(Rule::Freestyle, Color::Black);
    assert_eq!(freestyle, score(Rule::Freestyle, Color::White));
    assert!(black.0 < white.0, "{black:?} {white:?}");
    assert!(black.1 != white.1 && black.1 != freestyle.1 && white.1 != freestyle.1);
}

#[test]
fn a_small_board_gives_its_node_count() {
    let mut game = Game::new(Rule::Freestyle, Size::square(11).unwrap());
    points("d3g7b8c2i7").into_iter().for_each(|point| game.play(point).unwrap());
    assert_eq!(Engine::default().search(&game, &Limits::new().depth(14)).unwrap().nodes, SMALL_BOARD_NODES);
}

#[test]
fn another_network_starts_from_an_empty_table() {
    let (game, limits) = (played(Rule::Freestyle, "f3e6g7e7i5g5f6"), Limits::new().nodes(5_000));
    let mut engine = Engine::new(Options::new().network(NOISE[0].clone()));
    engine.search(&game, &limits).unwrap();
    engine.set_options(Options::new());
    let [changed, fresh] = [engine, Engine::default()].map(|mut engine| engine.search(&game, &limits).unwrap());
    assert_eq!((changed.line, changed.evaluation), (fresh.line, fresh.evaluation));
}

#[test]
fn the_binary_names_its_network_and_plays_with_another() {
    let version = String::from_utf8(binary().arg("--version").output().unwrap().stdout).unwrap();
    assert_eq!(version, format!("pbrain-pentad {}, network {}\n", env!("CARGO_PKG_VERSION"), Network::default()));

    let (mut biased, earlier) = (zeros(), TENSORS.iter().take_while(|tensor| tensor.name != "value_bias"));
    biased.rows[earlier.map(|tensor| tensor.row_count()).sum::<usize>()].0[0] = ACTIVATION_ONE;
    let biased = file(&biased.encode().unwrap());
    let mut client = Client::launch(binary().arg("--network").arg(biased.path()));
    assert_eq!(client.ask("START 15\nINFO max_depth 1"), "OK");
    client.ask_move(&board("h8"));
    // One logit, or 200, for the opponent after one ply. That is blended with the root's, which was for us.
    assert!(client.report.contains(" ev -121 "), "{}", client.report);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = zeros().encode().unwrap();
    let with = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap();
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    for (bytes, cause) in [
        (Vec::new(), "not a Pentad network"),
        (b"some other engine's network".to_vec(), "not a Pentad network"),
        (with("pentad_network", "someone_else_s"), "not a Pentad network"),
        (with(r#""pentad_network":"3""#, r#""pentad_network":"4""#), "it has format 4"),
        (b"PENTADNN\x02\0\0\0name".to_vec(), "format 2, and this release reads format 3; `trainer migrate`"),
        (with(r#""node_mix":"#, r#""node_max":"#), "`node_mix` is missing"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        ([&good[..], b"\n"].concat(), "bytes added"),
        ([&good[..good.len() - 1], &[1]].concat(), "checksum"),
    ] {
        let output = binary().arg("--network").arg(file(&bytes).path()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
}
