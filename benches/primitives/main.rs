//! A whole search and, with the `unstable` feature, the pieces that it spends its time in.

#[cfg(feature = "unstable")]
mod internals;

use criterion::{Criterion, criterion_main};
use pentad::{Engine, Game, Limits, Point, Rule, Size};

const OPENING: &str = "l11k9h10h6h9k8i5i8";

fn search(criterion: &mut Criterion) {
    let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list(OPENING).unwrap()).unwrap();
    let limits = Limits::new().nodes(50_000);
    criterion
        .bench_function("search 50,000 nodes", |bencher| bencher.iter(|| Engine::default().search(&game, &limits)));
}

fn all() {
    let mut criterion = Criterion::default().configure_from_args();
    search(&mut criterion);
    #[cfg(feature = "unstable")]
    for group in [internals::board, internals::threats, internals::table] {
        group(&mut criterion);
    }
}

criterion_main!(all);
