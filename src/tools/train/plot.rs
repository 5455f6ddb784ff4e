//! A page that plots a run, and reloads itself until the run is over.

use super::Round;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 180.0;

pub fn page(rounds: &[Round], planned: usize) -> String {
    let reload =
        if rounds.len() < planned { r#"<meta http-equiv="refresh" content="10">"# } else { "" };
    let chart = |title, level, point: &dyn Fn(&Round) -> (f64, Option<f64>)| {
        chart(
            title,
            level,
            &rounds.iter().map(point).collect::<Vec<_>>(),
            planned.max(rounds.len()),
        )
    };
    let charts = [
        chart("Wins against the leaves, in percent", Some(50.0), &|round| {
            (round.against_leaves.win_percent, round.against_leaves.win_percent_interval)
        }),
        chart("Margin against the leaves", Some(0.0), &|round| {
            (round.against_leaves.margin, round.against_leaves.margin_interval)
        }),
        chart("Loss", None, &|round| (round.loss, None)),
    ];
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">{reload}<title>Training</title>\n\
         <style>:root {{ color-scheme: light dark; font-family: system-ui }} body {{ max-width: 44rem; margin: auto }} \
         h2 {{ font-size: 1rem }} text {{ font-size: 12px; fill: currentColor }}</style>\n\
         <h1>{} of {planned} rounds</h1>\n{}</html>\n",
        rounds.len(),
        charts.concat()
    )
}

/// Each point has a value, and perhaps half of its interval. `level` is that of no gain.
fn chart(title: &str, level: Option<f64>, points: &[(f64, Option<f64>)], planned: usize) -> String {
    let ends = |&(value, interval): &(f64, Option<f64>)| {
        [-1.0, 1.0].map(|side| value + side * interval.unwrap_or(0.0))
    };
    let values = || points.iter().flat_map(ends).chain(level);
    let low = values().reduce(f64::min).unwrap_or(0.0);
    let high = values().reduce(f64::max).unwrap_or(0.0);
    let x = |round: usize| WIDTH * (round as f64 - 0.5) / planned as f64;
    let y = |value: f64| HEIGHT * (high - value) / (high - low).max(0.1);
    let mut marks = String::new();
    for value in [low, high].into_iter().chain(level) {
        let y = y(value);
        let opacity = if Some(value) == level { 0.6 } else { 0.15 };
        marks += &format!(
            r#"<path d="M0 {y:.1}H{WIDTH}" stroke="currentColor" opacity="{opacity}"/><text x="-6" y="{y:.1}" dy="4" text-anchor="end">{value:.1}</text>"#
        );
    }
    let mut line = String::new();
    for (round, point) in (1..).zip(points) {
        let x = x(round);
        let at = y(point.0);
        let [bottom, top] = ends(point).map(y);
        line += &format!("{x:.1},{at:.1} ");
        marks += &format!(
            r#"<path d="M{x:.1} {bottom:.1}V{top:.1}" stroke="teal"/><circle cx="{x:.1}" cy="{at:.1}" r="4" fill="teal"><title>Round {round}: {:.2}</title></circle>"#,
            point.0
        );
    }
    format!(
        "<h2>{title}</h2>\n<svg viewBox=\"-50 -10 {} {}\" role=\"img\" aria-label=\"{title}\">{marks}\
         <polyline points=\"{line}\" fill=\"none\" stroke=\"teal\" stroke-width=\"2\"/></svg>\n",
        WIDTH + 60.0,
        HEIGHT + 20.0
    )
}
