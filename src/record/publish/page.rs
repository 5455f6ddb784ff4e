//! A game as HTML, with no scripts and nothing to fetch. Each position is an article, and a link shows it.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::diagram::diagram;
use crate::common::Seat;
use crate::record::event::Event;
use crate::record::game::Game;
use crate::record::variations::Variation;
use crate::record::wording::{happening, listed};

/// What a review says of a turn of the main line.
#[derive(Default)]
pub struct Annotation {
    /// The kind of mistake, if it is one.
    pub mistake: Option<String>,
    pub body: Markup,
}

/// The name of a game's section of a page, or of the position after one of its turns.
pub fn anchor(game: usize, turn: Option<usize>) -> String {
    turn.map_or(format!("g{game}"), |turn| format!("g{game}t{turn}"))
}

/// All that a page has before its body's content.
pub fn opening(title: &str) -> String {
    let head = html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width";
        meta name="generator" content="Cazique";
        title { (title) }
        style { (PreEscaped(include_str!("page.css"))) }
    };
    format!("<!doctype html>\n<html lang=\"en\"><head>{}</head><body>", head.into_string())
}

pub fn closing() -> &'static str {
    "</body></html>\n"
}

/// One line of a game, with the numbers that name its positions.
struct Line {
    game: Game,
    /// The game's place on the page.
    place: usize,
    /// The variation, or 0 for the main line.
    number: usize,
    /// Its first turn of its own, and the line that has the position before that.
    first: usize,
    parent: usize,
    /// The seats whose tiles are not shown.
    hidden: Vec<Seat>,
}

impl Line {
    fn link(&self, turn: usize) -> String {
        match if turn < self.first { self.parent } else { self.number } {
            0 => anchor(self.place, Some(turn)),
            number => format!("g{}v{number}t{turn}", self.place),
        }
    }

    fn describe(&self, event: &Event) -> String {
        happening(&event.kind_as_seen(&self.hidden))
    }

    /// The position after a turn, with the links to its neighbours.
    fn article(&self, turn: usize, annotation: Annotation, others: &[&Line]) -> Markup {
        let (mut after, last) = (self.game.clone(), self.game.turns());
        let _ = after.go_to(turn + 1);
        let step = |to: Option<usize>, label: &str, sign: &str| {
            html! {
                @if let Some(to) = to { a href={ "#" (self.link(to)) } aria-label=(label) { (sign) } } @else { span { (sign) } }
            }
        };
        let (previous, next) = (turn.checked_sub(1), (turn < last).then_some(turn + 1));
        html! {
            article #(self.link(turn)) .last[self.number == 0 && turn == last] .mistake[annotation.mistake.is_some()] {
                (diagram(&after.view(), &[], &[]))
                nav {
                    @if self.number == 0 { (step(previous.and(Some(0)), "First", "«")) }
                    (step(previous, "Previous", "‹")) (step(next, "Next", "›")) (step(next.and(Some(last)), "Last", "»"))
                }
                @for event in self.game.events_of(turn) {
                    @let text = format!("{}: {} {:+}", after.called(event.seat()), self.describe(event), event.score());
                    @if event.action().is_some() {
                        h3 { (turn) ". " (text) @if self.number > 0 { " (variation " (self.number) ")" } }
                        @if !self.hidden.contains(&event.seat()) && !event.rack().is_empty() { p { "Rack: " (event.rack()) } }
                    } @else { p { (text) } }
                    @if let Some(reason) = event.waiting() { p { "This does not fit, and waits: " (reason) "." } }
                    @for note in event.notes() { blockquote { (note) } }
                }
                p.note { (after.result()) }
                @for other in others { p { "Or next: " (other.moves()) } }
                (annotation.body)
            }
        }
    }

    /// Its own moves, each a link.
    fn moves(&self) -> Markup {
        let moves = (1..).zip(self.game.events().filter(|event| event.action().is_some()));
        html! {
            @for (turn, event) in moves.skip(self.first - 1) {
                a href={ "#" (self.link(turn)) } { (turn) ". " (self.describe(event)) } " "
            }
        }
    }

    /// Each event, with every player's running score.
    fn scoresheet(&self, mistakes: &[Option<String>]) -> Markup {
        let players = self.game.players();
        let row = |(turn, event): (usize, &Event)| {
            let is_move = event.action().is_some();
            html! {
                tr.mistake[is_move && mistakes[turn].is_some()] .waiting[event.waiting().is_some()] {
                    td.number { @if is_move { (turn) } }
                    td { @if is_move && !self.hidden.contains(&event.seat()) { (event.rack()) } }
                    td { a href={ "#" (self.link(turn)) } { (self.describe(event)) } @if event.notes().next().is_some() { span title="It has a note" { " ✎" } } }
                    td.number { (format!("{:+}", event.score())) }
                    @for seat in 0..players.len() { td.number { @if seat == event.seat().index() { (event.total()) } } }
                }
            }
        };
        html! {
            div.wide { table.figures {
                tr { th {} th { "Rack" } th { "Move" } th.number { "Score" } @for player in players { th.number { (player.nickname) } } }
                @for event in self.game.numbered_events() { (row(event)) }
            } }
        }
    }
}

/// The variations of a game that have a move of their own.
fn variations(main: &Line) -> Vec<Line> {
    let line = |variation: Variation| {
        let mut game = main.game.clone();
        game.go_to_variation(variation.number).ok().filter(|()| !variation.moves.is_empty())?;
        let parent = game.line_of_turn(variation.turn - 1);
        let (number, first, hidden) = (variation.number, variation.turn, main.hidden.clone());
        Some(Line { game, number, first, parent, hidden, ..*main })
    };
    main.game.variations().into_iter().filter_map(line).collect()
}

/// A game's positions, its scoresheet, its mistakes and its variations.
pub fn section(game: &Game, place: usize, annotate: &dyn Fn(usize) -> Annotation) -> Markup {
    let game = game.at_main_end();
    let hidden = game.hidden_seats();
    let main = Line { game, place, number: 0, first: 0, parent: 0, hidden };
    let lines = variations(&main);
    let annotations: Vec<Annotation> = (0..=main.game.turns()).map(annotate).collect();
    let mistakes: Vec<Option<String>> = annotations.iter().map(|one| one.mistake.clone()).collect();
    let forks = lines.iter().into_group_map_by(|line| (line.parent, line.first - 1));
    let article = |line: &Line, turn: usize, annotation| {
        line.article(turn, annotation, forks.get(&(line.number, turn)).map_or(&[], |lines| lines))
    };
    html! {
        @for note in main.game.notes() { blockquote { (note) } }
        div.game {
            div.stage {
                @for (turn, annotation) in annotations.into_iter().enumerate() { (article(&main, turn, annotation)) "\n" }
                @for line in &lines { @for turn in line.first..=line.game.turns() { (article(line, turn, Annotation::default())) "\n" } }
            }
            div.sheet {
                (main.scoresheet(&mistakes))
                @if mistakes.iter().any(Option::is_some) {
                    h3 { "Mistakes" }
                    ul { @for (turn, mistake) in mistakes.iter().enumerate() { @if let Some(mistake) = mistake {
                        li { a href={ "#" (main.link(turn)) } { "Turn " (turn) } ", " (mistake) }
                    } } }
                }
                @if !lines.is_empty() { h3 { "Variations" } ul { @for line in &lines { li { (line.moves()) } } } }
            }
        }
    }
}

impl Game {
    /// The whole game as one HTML page, with its notes and its variations, which can be stepped through.
    pub fn to_html(&self) -> String {
        let title = self.title().map_or_else(|| listed(&self.names(), "and"), String::from);
        let body = html! { h1 { (title) } (section(self, 0, &|_| Annotation::default())) };
        opening(&title) + &body.into_string() + closing()
    }
}
