//! The pieces that a search spends its time in.

use std::hint::black_box;

use criterion::Criterion;
use pentad::unstable::{
    Board, Bound, Cell, Depth, History, Key, MovePicker, NodeCounter, PickerStage, Position, QuickVcf, Score, Simd,
    StopConditions, TableEntry, ThreatSolver, Threats, TranspositionTable,
};
use pentad::{Game, Network, Point, Rule, Size, Stone};

use super::OPENING;

/// White wins with a long run of threats.
const MIDDLE_GAME: &str = "n10l7j4j5i4i6k4l4k5l6l5k6m6n7h5h6j6g6m8k7m7m5j8h7k3g8f9j3l10m10k9i7j7i8k1k2j9j10i9";
/// Black has several points that only the recursive test can decide.
const TANGLE: &str = "l5n2h5d7g3g9e3e5i8f10l4j13g8a9j3m15h6g5h2n12f4i10i7m1i4n6e2c2i3a6";

fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(rule, Size::square(15).unwrap());
    for point in Point::parse_list(moves).unwrap() {
        let color = game.to_move();
        game.place(point, Stone::Live(color)).unwrap();
        game.set_to_move(!color);
    }
    game
}

pub fn board(criterion: &mut Criterion) {
    let network = Network::default();
    let mut position = Position::new(&game(Rule::Freestyle, OPENING), &network);
    let near: Vec<Cell> = position.board().near_cells().iter().collect();
    let mut cells = near.iter().copied().cycle();
    criterion.bench_function("make and unmake", |bencher| {
        bencher.iter(|| {
            position.make(cells.next().unwrap());
            position.unmake();
        })
    });
    for simd in Simd::available() {
        let mut position = Position::with_simd(&game(Rule::Freestyle, OPENING), &network, simd);
        criterion.bench_function(&format!("make, evaluate and unmake, {simd:?}"), |bencher| {
            bencher.iter(|| {
                position.make(cells.next().unwrap());
                black_box(position.evaluate());
                position.unmake();
            })
        });
    }
    let history = History::default();
    criterion.bench_function("generate moves and pick one", |bencher| {
        bencher.iter(|| MovePicker::new(None, None).next(&mut position, &history, PickerStage::Likely))
    });

    let mut tangle = Board::new(&game(Rule::Renju, TANGLE));
    let empty = tangle.empty_cells();
    criterion.bench_function("list forbidden points", |bencher| {
        bencher.iter(|| empty.iter().filter(|&cell| tangle.is_forbidden(cell)).count())
    });
}

pub fn threats(criterion: &mut Criterion) {
    let (mut board, conditions) = (Board::new(&game(Rule::Freestyle, MIDDLE_GAME)), StopConditions::default());
    let mut counter = NodeCounter::new(&conditions);
    criterion
        .bench_function("quick VCF", |bencher| bencher.iter(|| QuickVcf::default().find(&mut board, &mut counter)));
    criterion.bench_function("solve VCT", |bencher| {
        bencher.iter(|| ThreatSolver::new(4_000).solve(&mut board, Threats::FoursAndThrees, 2_000, &mut counter))
    });
}

pub fn table(criterion: &mut Criterion) {
    let table = TranspositionTable::new(64 << 20).unwrap();
    let entry = TableEntry { best: None, score: Score::DRAW, raw_eval: None, depth: Depth::PLY, bound: Bound::Exact };
    let mut keys = (1_u64..).map(|n| Key(n.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    criterion.bench_function("probe and store", |bencher| {
        bencher.iter(|| {
            let key = keys.next().unwrap();
            black_box(table.probe(key, 0));
            table.store(key, 0, entry);
        })
    });
}
