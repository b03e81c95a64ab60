//! The network's kernels and files.

use std::sync::LazyLock;

use pentad::unstable::layers::{BIAS_ONE, Weights};
use pentad::unstable::{Position, Simd};
use pentad::{Engine, Limits, Network, Options, Rule};
use proptest::prelude::*;
use proptest::sample::Index;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use crate::client::{Client, binary, board};
use crate::positions::{empty_points, played, positions, seeded};

fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Weights of every size, so that sums wrap and clip.
static NOISE: LazyLock<Network> = LazyLock::new(|| {
    let (mut weights, mut random) = (Weights::zeroed(), ChaCha8Rng::seed_from_u64(1));
    random.fill_bytes(bytemuck::bytes_of_mut(&mut *weights.embeddings));
    random.fill_bytes(bytemuck::bytes_of_mut(&mut *weights.head));
    Network::load(file(&weights.encode("noise"))).unwrap()
});

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_instruction_set_gives_the_same_results(
        game in positions(5..=22, 0..=40, false),
        moves in prop::collection::vec(any::<Index>(), 0..6),
        noisy in any::<bool>(),
    ) {
        let network = if noisy { NOISE.clone() } else { Network::default() };
        let outputs = |simd| {
            let (mut position, mut empty) = (Position::with_simd(&game, &network, simd), empty_points(&game));
            moves.iter().for_each(|choice| position.make(empty.remove(choice.index(empty.len())).into()));
            let mut outputs = vec![position.evaluate().points()];
            position.rate_moves(&position.board().empty_cells(), |_, policy| outputs.push(policy));
            outputs
        };
        let all: Vec<_> = Simd::available().map(outputs).collect();
        prop_assert!(all.iter().all(|outputs| *outputs == all[0]));
    }

    #[test]
    fn any_weights_give_a_legal_move(mut game in positions(5..=22, 0..=40, false)) {
        let report = Engine::new(Options::new().network(NOISE.clone())).search(&game, &Limits::new().nodes(500)).unwrap();
        prop_assert_eq!(game.play(report.best_move), Ok(()));
    }
}

#[test]
fn another_network_starts_from_an_empty_table() {
    let (game, limits) = (played(Rule::Freestyle, "f3e6g7e7i5g5f6"), Limits::new().nodes(5_000));
    let mut engine = Engine::new(Options::new().network(NOISE.clone()));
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
        (changed(8), "it has format 2"),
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
