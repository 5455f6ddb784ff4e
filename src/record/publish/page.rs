//! A game as HTML, with no scripts and nothing to fetch. Each position is an article, and a link shows it.

use maud::{Markup, PreEscaped, html};

use super::diagram::diagram;
use crate::games::EventKind;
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
}

impl Line {
    fn link(&self, turn: usize) -> String {
        match if turn < self.first { self.parent } else { self.number } {
            0 => anchor(self.place, Some(turn)),
            number => format!("g{}v{number}t{turn}", self.place),
        }
    }

    /// While a game goes on, the computer's tiles stay hidden.
    fn is_hidden(&self, event: &Event, is_over: bool) -> bool {
        !is_over && self.game.is_computer(event.seat())
    }

    fn describe(&self, event: &Event, is_over: bool) -> String {
        match event.kind() {
            EventKind::Move(action) if self.is_hidden(event, is_over) => {
                happening(&EventKind::Move(action.as_seen()))
            }
            kind => happening(kind),
        }
    }

    /// The position after a turn, with the links to its neighbours.
    fn article(
        &self,
        turn: usize,
        is_over: bool,
        annotation: Annotation,
        others: &[&Line],
    ) -> Markup {
        let (mut after, last) = (self.game.clone(), self.game.turns());
        let _ = after.go_to(turn + 1);
        let (players, scores) = (after.players(), after.position().scores());
        let scores: Vec<_> = players
            .iter()
            .zip(scores)
            .map(|(player, score)| format!("{} {score}", player.called()))
            .collect();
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
                    @let text = format!("{}: {} {:+}", players[event.seat().index()].called(), self.describe(event, is_over), event.score());
                    @if event.action().is_some() {
                        h3 { (turn) ". " (text) @if self.number > 0 { " (variation " (self.number) ")" } }
                        @if !self.is_hidden(event, is_over) && !event.rack().is_empty() { p { "Rack: " (event.rack()) } }
                    } @else { p { (text) } }
                    @if let Some(reason) = event.waiting() { p { "This does not fit, and waits: " (reason) "." } }
                    @for note in event.notes() { blockquote { (note) } }
                }
                p.note { (scores.join(", ")) }
                @for other in others { p { "Or next: " (other.moves(is_over)) } }
                (annotation.body)
            }
        }
    }

    /// Its own moves, each a link.
    fn moves(&self, is_over: bool) -> Markup {
        let moves = (1..).zip(self.game.events().filter(|event| event.action().is_some()));
        html! {
            @for (turn, event) in moves.skip(self.first - 1) {
                a href={ "#" (self.link(turn)) } { (turn) ". " (self.describe(event, is_over)) } " "
            }
        }
    }

    /// Each event, with every player's running score.
    fn scoresheet(&self, is_over: bool, mistakes: &[Option<String>]) -> Markup {
        let (mut turn, players) = (0, self.game.players());
        let row = |event: &Event| {
            turn += usize::from(event.action().is_some());
            let is_move = event.action().is_some();
            html! {
                tr.mistake[is_move && mistakes[turn].is_some()] .waiting[event.waiting().is_some()] {
                    td.number { @if is_move { (turn) } }
                    td { @if is_move && !self.is_hidden(event, is_over) { (event.rack()) } }
                    td { a href={ "#" (self.link(turn)) } { (self.describe(event, is_over)) } @if event.notes().next().is_some() { span title="It has a note" { " ✎" } } }
                    td.number { (format!("{:+}", event.score())) }
                    @for seat in 0..players.len() { td.number { @if seat == event.seat().index() { (event.total()) } } }
                }
            }
        };
        let rows: Vec<Markup> = self.game.events().map(row).collect();
        html! {
            div.wide { table.figures {
                tr { th {} th { "Rack" } th { "Move" } th.number { "Score" } @for player in players { th.number { (player.nickname) } } }
                @for row in rows { (row) }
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
        Some(Line {
            game,
            place: main.place,
            number: variation.number,
            first: variation.turn,
            parent,
        })
    };
    main.game.variations().into_iter().filter_map(line).collect()
}

/// A game's positions, its scoresheet, its mistakes and its variations.
pub fn section(game: &Game, place: usize, annotate: &dyn Fn(usize) -> Annotation) -> Markup {
    let mut main = Line { game: game.clone(), place, number: 0, first: 0, parent: 0 };
    main.game.go_to_main_line();
    main.game.go_to_end();
    let (is_over, lines) = (main.game.position().is_over(), variations(&main));
    let annotations: Vec<Annotation> = (0..=main.game.turns()).map(annotate).collect();
    let mistakes: Vec<Option<String>> = annotations.iter().map(|one| one.mistake.clone()).collect();
    let mut forks = ahash::AHashMap::<_, Vec<&Line>>::new();
    lines
        .iter()
        .for_each(|line| forks.entry((line.parent, line.first - 1)).or_default().push(line));
    let article = |line: &Line, turn: usize, annotation| {
        line.article(
            turn,
            is_over,
            annotation,
            forks.get(&(line.number, turn)).map_or(&[], |lines| lines),
        )
    };
    html! {
        @for note in game.notes() { blockquote { (note) } }
        div.game {
            div.stage {
                @for (turn, annotation) in annotations.into_iter().enumerate() { (article(&main, turn, annotation)) "\n" }
                @for line in &lines { @for turn in line.first..=line.game.turns() { (article(line, turn, Annotation::default())) "\n" } }
            }
            div.sheet {
                (main.scoresheet(is_over, &mistakes))
                @if mistakes.iter().any(Option::is_some) {
                    h3 { "Mistakes" }
                    ul { @for (turn, mistake) in mistakes.iter().enumerate() { @if let Some(mistake) = mistake {
                        li { a href={ "#" (main.link(turn)) } { "Turn " (turn) } ", " (mistake) }
                    } } }
                }
                @if !lines.is_empty() { h3 { "Variations" } ul { @for line in &lines { li { (line.moves(is_over)) } } } }
            }
        }
    }
}

impl Game {
    /// The whole game as one HTML page, with its notes and its variations, which can be stepped through.
    pub fn to_html(&self) -> String {
        let names: Vec<String> =
            self.players().iter().map(|player| player.called().into()).collect();
        let title = self.title().map_or_else(|| listed(&names, "and"), String::from);
        let body = html! { h1 { (title) } (section(self, 0, &|_| Annotation::default())) };
        opening(&title) + &body.into_string() + closing()
    }
}
