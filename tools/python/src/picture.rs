//! A game as SVG, for notebooks.

use pentad::{Color, Game, Point, Stone};

const PIXELS_PER_POINT: usize = 28;

/// A point is 10 units wide. Moves bear their numbers, and forbidden points a cross.
pub fn svg(game: &Game) -> String {
    let (width, height) = (game.size().width(), game.size().height());
    let (x, y) = (|column: usize| 10 * column + 14, |row: usize| 10 * (height - row) - 4);
    let text = |x, y, fill, text: &dyn ToString| {
        format!(r#"<text x="{x}" y="{y}" dy=".35em" fill="{fill}">{}</text>"#, text.to_string())
    };
    let line = |path: String| format!(r##"<path d="{path}" stroke="#6b5b45" stroke-width=".3"/>"##);
    let columns = (0..width).zip('a'..).map(|(column, letter)| {
        line(format!("M{} {}V{}", x(column), y(0), y(height - 1))) + &text(x(column), y(0) + 9, "#6b5b45", &letter)
    });
    let rows = (0..height)
        .map(|row| line(format!("M{} {}H{}", x(0), y(row), x(width - 1))) + &text(5, y(row), "#6b5b45", &(row + 1)));
    let five = game.winning_line();
    let stone = |(point, stone): (Point, Stone)| {
        let (fill, ink) = if stone == Stone::Live(Color::Black) { ("#222", "#fff") } else { ("#fff", "#222") };
        let (x, y, rim) = (x(point.x()), y(point.y()), if five.contains(&point) { "#d33" } else { "#222" });
        let number = game.moves().iter().position(|&played| played == point).map(|ply| text(x, y, ink, &(ply + 1)));
        format!(
            r#"<circle cx="{x}" cy="{y}" r="4.6" fill="{fill}" stroke="{rim}" stroke-width=".5"/>{}"#,
            number.unwrap_or_default()
        )
    };
    let crosses = game.forbidden_points().into_iter().map(|point| text(x(point.x()), y(point.y()), "#d33", &"✕"));
    let shapes: String = columns.chain(rows).chain(game.stones().map(stone)).chain(crosses).collect();
    let (view, pixels) = (format!("0 0 {} {}", 10 * width + 10, 10 * height + 10), PIXELS_PER_POINT * (width + 1));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" width="{pixels}" font-family="sans-serif" font-size="4.5" text-anchor="middle"><rect width="100%" height="100%" rx="3" fill="#ecd9b0"/>{shapes}</svg>"##
    )
}
