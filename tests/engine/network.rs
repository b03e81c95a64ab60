//! The network's kernels and files.

use std::sync::LazyLock;

use pentad::unstable::layers::{BIAS_ONE, Weights};
use pentad::unstable::{Position, Simd};
use pentad::{Engine, Game, Limits, Network, Options, Rule, Size};
use proptest::prelude::*;
use proptest::sample::Index;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use crate::client::{Client, binary, board};
use crate::positions::{empty_points, played, points, positions, seeded};

/// The signature of play on small boards, of which `bench` has none. A change that alters it lands on a match.
const SMALL_BOARD_NODES: u64 = 74_991;

fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Weights of every size, so that sums wrap and clip: without a line layer, and with one.
static NOISE: LazyLock<[Network; 2]> = LazyLock::new(|| {
    let (mut weights, mut random) = (Weights::zeroed(), ChaCha8Rng::seed_from_u64(1));
    random.fill_bytes(bytemuck::bytes_of_mut(&mut *weights.embeddings));
    random.fill_bytes(bytemuck::bytes_of_mut(&mut *weights.head));
    let plain = weights.encode("noise");
    random.fill_bytes(bytemuck::bytes_of_mut(&mut **weights.lines.insert(bytemuck::zeroed_box())));
    [plain, weights.encode("lined noise")].map(|bytes| Network::load(file(&bytes)).unwrap())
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
    fn any_weights_give_a_legal_move(mut game in positions(5..=22, 0..=40, false), noise in 0..2_usize) {
        let mut engine = Engine::new(Options::new().network(NOISE[noise].clone()));
        let report = engine.search(&game, &Limits::new().nodes(500)).unwrap();
        prop_assert_eq!(game.play(report.best_move), Ok(()));
    }
}

#[test]
fn the_built_in_network_has_other_weights_for_small_boards_and_a_file_has_none() {
    let [general, small] = ["pentad", "small"].map(|name| Network::load(format!("src/eval/{name}.net")).unwrap());
    for (width, height, is_small) in [(9, 9, true), (12, 12, true), (13, 12, false), (12, 13, false), (8, 9, false)] {
        let mut game = Game::new(Rule::Freestyle, Size::new(width, height).unwrap());
        ["c3", "d4", "c5"].into_iter().for_each(|point| game.play(point.parse().unwrap()).unwrap());
        let [built_in, general, small] =
            [&Network::default(), &general, &small].map(|network| outputs(&mut Position::new(&game, network)));
        assert_eq!((built_in == small, built_in == general), (is_small, !is_small), "{width}x{height}");
    }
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

    let mut weights = Weights::zeroed();
    weights.head.value_bias = BIAS_ONE;
    let biased = file(&weights.encode("biased"));
    let mut client = Client::launch(binary().arg("--network").arg(biased.path()));
    assert_eq!(client.ask("START 15\nINFO max_depth 1"), "OK");
    client.ask_move(&board("h8"));
    // One logit for whoever is to move, who is the opponent after one ply.
    assert!(client.report.contains(" ev -200 "), "{}", client.report);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = Weights::zeroed().encode("zero");
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a Pentad network"),
        (changed(0), "not a Pentad network"),
        ([&good[..8], &[3], &good[9..]].concat(), "it has format 3"),
        (changed(8), "670448 in format 2"),
        (good[..10].to_vec(), "has 619184 bytes"),
        (good[..good.len() - 1].to_vec(), "has 619184 bytes"),
        ([&good[..], b"\n"].concat(), "has 619184 bytes"),
        (changed(300_000), "checksum"),
    ] {
        let output = binary().arg("--network").arg(file(&bytes).path()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
}
