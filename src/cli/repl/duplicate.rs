//! Playing duplicate, alone or in company.

use std::path::Path;

use console::{Alignment, Term, pad_str, style};

use super::playing::game_and_players;
use super::{LAST_GAME, Outcome, Repl, path, say, usage};
use crate::cli::board;
use crate::cli::draw::{plain, table};
use crate::common::Seat;
use crate::error::{Error, Place};
use crate::files::split_word;
use crate::protocol::DuplicateCommand;
use crate::record::{Duplicate, DuplicateAnswer, DuplicatePlayer, DuplicateSheet, DuplicateTurn};

impl Repl<'_> {
    /// `duplicate`, with a game and a number of players, or with a command of the protocol.
    pub(super) fn start_duplicate(&mut self, choices: &str, line: &str) -> Outcome {
        if DuplicateCommand::read(choices).is_ok() {
            return self.obey_protocol(line);
        }
        let (game, players) = game_and_players(choices);
        self.prepare(game)?;
        let game = self.engine.deal_duplicate(players.unwrap_or(1))?;
        self.open_duplicate(game, LAST_GAME)
    }

    pub(super) fn open_duplicate(&mut self, game: Duplicate, name: &str) -> Outcome {
        self.engine.set_duplicate(game);
        self.name = name.into();
        self.keep_and_draw_duplicate()
    }

    /// Obeys a command if it means something else in a duplicate game.
    pub(super) fn obey_in_duplicate(&mut self, command: &str, rest: &str) -> Option<Outcome> {
        let game = self.engine.duplicate_if_any()?;
        let (first, later) = split_word(rest);
        Some(match (command, rest) {
            ("board" | "b", _) => say(scene(game)),
            ("sheet", _) => say(scoresheet(&game.sheet())),
            ("save", _) if !rest.is_empty() => self.save_duplicate(&path(rest)),
            ("rack", _) if !rest.is_empty() => {
                self.change_duplicate(|game| game.set_rack(&rest.replace(' ', "")))
            }
            ("reveal", "") => self.change_duplicate(Duplicate::reveal),
            ("undo", "") => self.change_duplicate(Duplicate::undo),
            // Somebody who plays alone need not say whose answer it was.
            ("correct", _) if game.players().len() == 1 && split_word(later).0 != "1" => {
                self.edit_duplicate(command, &format!("{first} 1 {later}"))
            }
            ("correct" | "name", _) => self.edit_duplicate(command, rest),
            _ => return None,
        })
    }

    fn edit_duplicate(&mut self, command: &str, rest: &str) -> Outcome {
        let form = |error| if command == "name" { usage(command) } else { error };
        DuplicateCommand::read(&format!("{command} {rest}"))
            .map_err(|error| form(error.into()))?
            .obey(self.engine)?;
        self.keep_and_draw_duplicate()
    }

    pub(super) fn answer_duplicate(&mut self, text: &str) -> Outcome {
        let Some(action) = self.read_move(text)? else { return Ok(()) };
        let game = self.engine.current_duplicate()?;
        let (turn, player) = (game.turn(), game.waiting().unwrap_or(0));
        game.answer(player, &action).map_err(|error| error.at(Place::Text(action.to_string())))?;
        // The next player must not read this answer off the screen.
        if game.turn() == turn && Term::stdout().is_term() {
            Term::stdout().clear_screen()?;
        }
        self.keep_and_draw_duplicate()
    }

    fn change_duplicate(
        &mut self,
        change: impl FnOnce(&mut Duplicate) -> Result<(), Error>,
    ) -> Outcome {
        change(self.engine.current_duplicate()?)?;
        self.keep_and_draw_duplicate()
    }

    fn keep_and_draw_duplicate(&mut self) -> Outcome {
        let mut game = self.engine.current_duplicate()?.clone();
        let outcome = self.engine.save_duplicate(&mut game, &self.name);
        self.after_keeping(outcome, |engine, name| engine.save_duplicate_beside(&mut game, name));
        let scene = scene(&game);
        self.engine.set_duplicate(game);
        say(scene)
    }

    fn save_duplicate(&mut self, path: &Path) -> Outcome {
        let mut game = self.engine.current_duplicate()?.clone();
        self.engine.write_duplicate_file(&mut game, path)?;
        self.engine.set_duplicate(game);
        say(format!("Saved {}.", plain(&path.display().to_string())))
    }
}

fn percentage(player: &DuplicatePlayer) -> String {
    player.percentage.map(|share| format!("{share:.1}%")).unwrap_or_default()
}

/// A move as people write it, and its points.
fn scored(action: &str, score: i32) -> String {
    format!("{} {score}", plain(action).replacen('.', " ", 1))
}

fn answer(answer: &Option<DuplicateAnswer>) -> String {
    match answer {
        Some(DuplicateAnswer { action, score, bad }) => {
            scored(action, *score) + if *bad { " (no word)" } else { "" }
        }
        None => "no answer".into(),
    }
}

/// The board with the totals beside it, and below it the last turn and what comes next.
fn scene(game: &Duplicate) -> String {
    let (view, sheet, position) = (game.view(), game.sheet(), game.position());
    let title = format!("duplicate {} with {}", view.game, position.lexicon().name());
    let row = |is_next: bool, name: &str, total: i32, share: String| {
        let (marker, name) = (if is_next { ">" } else { " " }, plain(name));
        format!("{marker} {} {total:>4}  {share}", pad_str(&name, 14, Alignment::Left, Some("…")))
    };
    let mut panel =
        vec![style(plain(&title)).dim().to_string(), row(false, "Tops", sheet.tops, String::new())];
    for (number, player) in sheet.players.iter().enumerate() {
        panel.push(row(
            game.waiting() == Some(number),
            &player.name,
            player.total,
            percentage(player),
        ));
    }
    panel.extend(board::unseen(&view));
    let mut lines = board::beside(&view, &panel);
    if let Some(last) = sheet.turns.last() {
        lines.push(format!(
            "The top of {} was {}.",
            plain(&last.rack),
            scored(&last.top, last.score)
        ));
        let result = |(player, given): (&DuplicatePlayer, _)| {
            format!("  {}: {}", plain(&player.name), answer(given))
        };
        lines.extend(sheet.players.iter().zip(&last.answers).map(result));
    }
    lines.push(match game.waiting().map(|player| &sheet.players[player]) {
        None => "Game over. `sheet` shows every turn.".into(),
        Some(player) => {
            let whose = if sheet.players.len() > 1 {
                format!(", {}", plain(&player.name))
            } else {
                String::new()
            };
            let drawn = if game.is_redrawn() { " (drawn afresh)" } else { "" };
            format!(
                "Turn {}{whose}: {}{drawn}",
                game.turn(),
                style(position.rack(Seat::FIRST)).bold()
            )
        }
    });
    lines.join("\n")
}

fn scoresheet(sheet: &DuplicateSheet) -> String {
    let names: Vec<String> =
        sheet.players.iter().map(|player| plain(player.name.trim_start_matches('>'))).collect();
    let heading: Vec<&str> =
        [">Turn", "Rack", "Top"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |(number, turn): (usize, &DuplicateTurn)| {
        let rack = format!("{}{}", if turn.redrawn { "-" } else { "" }, plain(&turn.rack));
        [number.to_string(), rack, scored(&turn.top, turn.score)]
            .into_iter()
            .chain(turn.answers.iter().map(answer))
            .collect()
    };
    let total = |player: &DuplicatePlayer| format!("{} {}", player.total, percentage(player));
    let totals = [String::new(), "Total".into(), sheet.tops.to_string()]
        .into_iter()
        .chain(sheet.players.iter().map(total));
    table(&heading, (1..).zip(&sheet.turns).map(row).chain([totals.collect()]))
}
