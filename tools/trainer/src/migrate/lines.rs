//! A network with a line layer, which today's shape lacks. It labels positions for its successor to learn from.
//!
//! A line is the rectified sum of what its points feed it: half of each colour's view, through gates. The lines join
//! the hidden layer, and a point reads its own four for the policy.

use std::array::from_fn;

use pentad::unstable::features::{contexts, nearness};
use pentad::unstable::weights::{Layers, POOL_DIVISOR};
use pentad::unstable::{Board, CHANNELS, Cell, ClassPair};
use pentad::{Color, Game, Size};

use crate::planes::place;
use crate::sample::{Sample, candidates, sigmoid};
use crate::tree::softmax;

type Row = [f32; CHANNELS];

const HALF: usize = CHANNELS / 2;
const SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// Everything has the mover's class and channels first.
pub struct LinedNetwork {
    /// The tensors that both shapes have.
    pub shared: Box<Layers<Row>>,
    /// For each pair of classes.
    pub feeds: [Row; 256],
    pub reads: [Row; 256],
    pub bias: Row,
    pub hidden: [Row; CHANNELS],
}

impl LinedNetwork {
    /// The win rate, and a probability for each point.
    pub fn predict(&self, sample: &Sample) -> (f32, Vec<f32>) {
        let (mut board, shared, size) = (sample.board(), &self.shared, sample.league.size);
        let (us, cells, lines) = (board.to_move(), candidates(&mut board), self.lines(&board));
        let hidden = self.hidden_layer(&board, &lines);
        let second = rectified(product(shared.second_bias, &hidden, &shared.second));
        let weights = product(shared.policy_bias[0], &hidden, &shared.policy[0]);
        let logit = |cell| {
            let mut view = self.view(&board, cell, us);
            for (line, pair) in lines_through(cell).into_iter().zip(ClassPair::all(board.spot(cell).classes, us)) {
                add(&mut view, |i| lines[line][i] * self.reads[pair.index()][i]);
            }
            let near = |ago: usize| shared.nearness[ago][nearness(cell, board.earlier_move(1 + ago))];
            dot(&weights, &rectified(view)) + near(0) + near(1)
        };
        let mut policy = vec![0.0; size.area()];
        for (cell, probability) in cells.iter().zip(softmax(cells.iter().map(logit).collect())) {
            policy[place(size, cell.into())] = probability;
        }
        (sigmoid(dot(&second, &shared.value) + shared.value_bias[0]), policy)
    }

    fn view(&self, board: &Board, cell: Cell, color: Color) -> Row {
        let [own, other] =
            [color, !color].map(|color| &self.shared.view_patterns[board.patterns(cell).of(color).index()]);
        from_fn(|i| (own[0][i] + other[1][i]).clamp(0.0, 1.0))
    }

    fn lines(&self, board: &Board) -> Vec<Row> {
        let (us, mut lines) = (board.to_move(), vec![self.bias; 6 * Size::MAX]);
        for cell in board.empty_cells().iter() {
            let views = [us, !us].map(|color| self.view(board, cell, color));
            for (line, pair) in lines_through(cell).into_iter().zip(ClassPair::all(board.spot(cell).classes, us)) {
                add(&mut lines[line], |i| views[i / HALF][i % HALF] * self.feeds[pair.index()][i]);
            }
        }
        lines.into_iter().map(rectified).collect()
    }

    fn hidden_layer(&self, board: &Board, lines: &[Row]) -> Row {
        let (blank, mut totals) = (Board::new(&Game::new(board.rule(), board.size())), [[0.0; CHANNELS]; 3]);
        for cell in blank.empty_cells().iter() {
            for (total, color) in totals.iter_mut().zip([board.to_move(), !board.to_move()]) {
                let (now, at_first) = (self.view(board, cell, color), self.view(&blank, cell, color));
                add(total, |i| SHARE * (now[i] - at_first[i]));
            }
        }
        lines.iter().for_each(|line| add(&mut totals[2], |i| SHARE * line[i]));
        let bias = from_fn(|i| contexts(board).iter().map(|&context| self.shared.contexts[context][i]).sum());
        let matrices = [&self.shared.hidden[0], &self.shared.hidden[1], &self.hidden];
        rectified(totals.iter().zip(matrices).fold(bias, |sum, (total, matrix)| product(sum, total, matrix)))
    }
}

/// In the order of a point's pairs of classes.
fn lines_through(cell: Cell) -> [usize; 4] {
    let (x, y) = (cell.x(), cell.y());
    [y, 2 * Size::MAX + x - y, 3 * Size::MAX + x, 4 * Size::MAX + x + y]
}

fn add(sum: &mut Row, term: impl Fn(usize) -> f32) {
    (0..CHANNELS).for_each(|i| sum[i] += term(i));
}

fn product(mut bias: Row, input: &Row, matrix: &[Row; CHANNELS]) -> Row {
    input.iter().zip(matrix).for_each(|(input, row)| add(&mut bias, |i| input * row[i]));
    bias
}

fn dot(a: &Row, b: &Row) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn rectified(row: Row) -> Row {
    row.map(|number| number.max(0.0))
}
