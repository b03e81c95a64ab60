//! The pieces that a search spends its time in, and a whole search.

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use pentad::unstable::{
    Board, Bound, Cell, Control, Depth, Entry, History, Key, Meter, Mode, Picker, Position, QuickVcf, Score, Simd,
    Solver, Table,
};
use pentad::{Engine, Game, Limits, Network, Point, Rule, Size, Stone};

const OPENING: &str = "l11k9h10h6h9k8i5i8";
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

fn board(criterion: &mut Criterion) {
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
        bencher.iter(|| Picker::new(None, None).next(&mut position, &history, false))
    });

    let mut tangle = Board::new(&game(Rule::Renju, TANGLE));
    let empty = tangle.empty_cells();
    criterion.bench_function("list forbidden points", |bencher| {
        bencher.iter(|| empty.iter().filter(|&cell| tangle.is_forbidden(cell)).count())
    });
}

fn threats(criterion: &mut Criterion) {
    let (mut board, control) = (Board::new(&game(Rule::Freestyle, MIDDLE_GAME)), Control::default());
    let mut meter = Meter::new(&control);
    criterion.bench_function("quick VCF", |bencher| bencher.iter(|| QuickVcf::default().find(&mut board, &mut meter)));
    criterion.bench_function("solve VCT", |bencher| {
        bencher.iter(|| Solver::new(4_000).solve(&mut board, Mode::Vct, 2_000, &mut meter))
    });
}

fn table(criterion: &mut Criterion) {
    let table = Table::new(64 << 20).unwrap();
    let entry = Entry { best: None, score: Score::DRAW, estimate: None, depth: Depth::PLY, bound: Bound::Exact };
    let mut keys = (1_u64..).map(|n| Key(n.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    criterion.bench_function("probe and store", |bencher| {
        bencher.iter(|| {
            let key = keys.next().unwrap();
            black_box(table.probe(key, 0));
            table.store(key, 0, entry);
        })
    });
}

fn search(criterion: &mut Criterion) {
    let (game, limits) = (game(Rule::Freestyle, OPENING), Limits::new().nodes(50_000));
    criterion
        .bench_function("search 50,000 nodes", |bencher| bencher.iter(|| Engine::default().search(&game, &limits)));
}

fn all() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [board, threats, table, search] {
        group(&mut criterion);
    }
}

criterion_main!(all);
