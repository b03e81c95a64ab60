//! The loss curves, as SVG.

use anyhow::Result;
use plotters::prelude::*;

use crate::checkpoint::Epoch;

pub fn loss_curves(epochs: &[Epoch]) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (1000, 400)).into_drawing_area();
    page.fill(&WHITE)?;
    for (which, (panel, title)) in page.split_evenly((1, 2)).iter().zip(["Value loss", "Policy loss"]).enumerate() {
        let training: Vec<_> = epochs.iter().map(|epoch| epoch.training[which]).collect();
        let held_out: Vec<_> = epochs.iter().map(|epoch| epoch.held_out[which]).collect();
        let all = || training.iter().chain(&held_out).copied();
        let (low, high) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        let margin = (high - low) / 10.0 + 1e-4;
        let mut chart = ChartBuilder::on(panel)
            .caption(title, ("sans-serif", 20))
            .margin(15)
            .x_label_area_size(40)
            .y_label_area_size(60)
            .build_cartesian_2d(0..epochs.len() + 1, low - margin..high + margin)?;
        chart.configure_mesh().light_line_style(WHITE).x_desc("epoch").y_desc("cross-entropy").draw()?;
        for (losses, name, color) in [(&training, "training", BLUE), (&held_out, "held out", RED)] {
            chart
                .draw_series(LineSeries::new((1..).zip(losses.iter().copied()), color.filled()).point_size(3))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color));
        }
        chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).background_style(WHITE).draw()?;
    }
    page.present()?;
    drop(page);
    Ok(svg)
}
