//! The plots of a review's page, as SVG. Each mark links to its game or its turn.

use maud::{Markup, html};

use crate::cli::draw;
use crate::common::Seat;
use crate::record::publish::anchor;
use crate::tools::review::{Review, Turn};
use crate::tools::season::{GameRow, Season};

const WIDTH: f64 = 680.0;
const HEIGHT: f64 = 160.0;
/// The room for the labels, on the left.
const MARGIN: f64 = 48.0;
/// The trend line is a mean over so many games.
const SMOOTHING: usize = 5;

/// From figures to places in a plot that has `count` steps across.
struct Scale {
    count: usize,
    low: f64,
    high: f64,
}

impl Scale {
    fn x(&self, step: usize) -> f64 {
        (WIDTH * (step as f64 + 0.5) / self.count as f64).round()
    }

    fn y(&self, figure: f64) -> f64 {
        (HEIGHT * (self.high - figure) / (self.high - self.low)).round()
    }

    fn line(&self, points: impl Iterator<Item = (usize, f64)>) -> Markup {
        let points = points.map(|(step, figure)| format!("{},{} ", self.x(step), self.y(figure)));
        html! { polyline points=(points.collect::<String>()) {} }
    }

    /// A bar from 0, which is the `part`th of so many `parts` of its step.
    fn bar(&self, step: usize, figure: f64, (part, parts): (f64, f64), class: &str) -> Markup {
        let whole = (0.8 * WIDTH / self.count as f64).min(48.0);
        let x = self.x(step) - whole / 2.0 + whole * part / parts;
        let (top, bottom) = (self.y(figure.max(0.0)), self.y(figure.min(0.0)));
        html! {
            rect class=(class) x=(format!("{x:.1}")) y=(top) width=(format!("{:.1}", whole / parts)) height=((bottom - top).max(1.0)) {}
        }
    }

    fn figure(&self, unit: &str, caption: &str, marks: Markup) -> Markup {
        let middle = f64::midpoint(self.low, self.high);
        html! {
            figure {
                svg.plot viewBox=(format!("-{MARGIN} -10 {} {}", WIDTH + MARGIN, HEIGHT + 20.0)) role="img" aria-label=(caption) {
                    rect.paper width=(WIDTH) height=(HEIGHT) {}
                    line x2=(WIDTH) y1=(self.y(middle)) y2=(self.y(middle)) {}
                    @for figure in [self.low, middle, self.high] { text x="-6" y=(self.y(figure) + 4.0) { (figure) (unit) } }
                    (marks)
                }
                figcaption { (caption) }
            }
        }
    }
}

/// The next multiple of `step` that no figure exceeds.
fn ceiling(figures: impl Iterator<Item = f64>, step: f64) -> f64 {
    (figures.fold(step, f64::max) / step).ceil() * step
}

/// A player's chance of winning after each turn, if any has one.
pub fn chances(game: usize, review: &Review, seat: Seat) -> Markup {
    let scale = Scale { count: review.game.turns(), low: 0.0, high: 100.0 };
    let point = |turn: &Turn| Some((turn.turn - 1, 100.0 * turn.chance_of(seat)?));
    if review.turns.iter().find_map(point).is_none() {
        return html! {};
    }
    let marks = html! {
        (scale.line(review.turns.iter().filter_map(point)))
        @for turn in &review.turns {
            @if let Some((step, chance)) = point(turn) {
                a href={ "#" (anchor(game, Some(turn.turn))) } {
                    circle.mistake[turn.mistake().is_some()] cx=(scale.x(step)) cy=(scale.y(chance)) r="5" {
                        title { (turn.turn) ". " (draw::spoken(&turn.action)) }
                    }
                }
            }
        }
    };
    let name = review.game.called(seat);
    scale.figure(
        "%",
        &format!("The chance of winning for {name}, after each turn. Mistakes are red."),
        marks,
    )
}

fn linked(row: &GameRow, figures: &str, bars: Markup) -> Markup {
    html! { a href={ "#" (anchor(row.game, None)) } { title { "Game " (row.game + 1) ", against " (row.opponents.join(", ")) ": " (figures) } (bars) } }
}

/// What mistakes cost in each game, with the trend.
pub fn losses(season: &Season) -> Markup {
    let lost = |(step, row): (usize, &GameRow)| Some((step, row.loss_per_turn()?));
    let losses: Vec<(usize, f64)> = season.games.iter().enumerate().filter_map(lost).collect();
    let high = ceiling(losses.iter().map(|&(_, lost)| lost), 2.0);
    let scale = Scale { count: season.games.len(), low: 0.0, high };
    let mean = |games: &[(usize, f64)]| {
        (games[SMOOTHING / 2].0, games.iter().map(|(_, lost)| lost).sum::<f64>() / SMOOTHING as f64)
    };
    let marks = html! {
        @for &(step, lost) in &losses {
            (linked(&season.games[step], &format!("{lost:.1}"), scale.bar(step, lost, (0.0, 1.0), "lost")))
        }
        (scale.line(losses.windows(SMOOTHING).map(mean)))
    };
    let trend = if losses.len() > SMOOTHING { " The line is the mean of five games." } else { "" };
    scale.figure(
        "",
        &format!("The points that mistakes cost for each turn, game by game.{trend}"),
        marks,
    )
}

/// Each game's spread, in its two parts.
pub fn luck(season: &Season) -> Markup {
    let split = |(step, row): (usize, &GameRow)| Some((step, row.luck?, row.play?));
    let games: Vec<_> = season.games.iter().enumerate().filter_map(split).collect();
    if games.is_empty() {
        return html! {};
    }
    let high = ceiling(games.iter().map(|(_, luck, play)| luck.abs().max(play.abs())), 50.0);
    let scale = Scale { count: season.games.len(), low: -high, high };
    let marks = html! {
        @for &(step, luck, play) in &games {
            @let bars = html! { (scale.bar(step, luck, (0.0, 2.0), "luck")) (scale.bar(step, play, (1.0, 2.0), "play")) };
            (linked(&season.games[step], &format!("luck {luck:+.0}, play {play:+.0}"), bars))
        }
    };
    scale.figure(
        "",
        "Each game's spread: the points from the draws in yellow, and from play in blue.",
        marks,
    )
}
