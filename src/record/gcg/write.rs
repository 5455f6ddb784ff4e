//! From a game to a GCG file.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::labels::{JOINER, LOST_TURN, NO_RACK, OWN_LINES, label};
use super::{doubling, parse};
use crate::common::{GameState, Move, Seat, Tiles};
use crate::error::Error;
use crate::files;
use crate::games::{EventKind, LeftoverCount};
use crate::record::game::Game;
use crate::record::sheet::{Row, RowKind, Sheet};
use crate::record::tree::Tree;

/// What to write for a rack that nobody gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownRacks {
    /// The tiles that the moves show, since some programs refuse a move without a rack.
    Filled,
    /// The same once the game is over, and until then nothing, as the rack may yet be given.
    FilledAtEnd,
}

impl Game {
    /// The main line of a crossword game as GCG, in a form that other programs read.
    ///
    /// A game that came from a GCG is written the way that it was.
    pub fn to_gcg(&self) -> Result<String, Error> {
        self.write_gcg(UnknownRacks::Filled)
    }

    pub(crate) fn write_gcg(&self, racks: UnknownRacks) -> Result<String, Error> {
        ensure!(self.start().crossword().is_some(), Unsupported, "GCG holds only crossword games");
        if self.header.start.is_some() {
            bail!(Unsupported, "GCG holds only games that start on an empty board");
        }
        let mut sheet = self.sheet();
        let end = &self.tree[self.tree.end_of_line(Tree::ROOT)].known.position;
        // Other programs refuse our lines of rules, so former ones are left out unless they ended the game.
        let has_stalled =
            end.crossword().is_some_and(|state| state.is_over() && !state.is_played_out());
        if sheet.rules.is_some() && !has_stalled && sheet.rules == sheet.former_rules() {
            sheet.rules = None;
        }
        let stand_ins = self.rewrite_moves(
            &mut sheet,
            !self.is_imported && (racks == UnknownRacks::Filled || end.is_over()),
        );
        let is_for_two = sheet.players.len() == 2;
        let is_doubled_for_others =
            !self.is_imported && is_for_two && doubling::double(&mut sheet.events);

        let nicknames = nicknames(&sheet);
        let mut lines = heading(&sheet, &nicknames);
        for (at, row) in sheet.events.iter().enumerate() {
            lines.push(event_line(row, &nicknames[row.player.index()]));
            lines.extend((row.kind == RowKind::LostTurn).then(|| format!("#note {LOST_TURN}")));
            // Rows of counts may have been joined, but those come after every move.
            lines.extend(stand_ins.contains(&at).then(|| format!("#note {NO_RACK}")));
            lines.extend(row.notes.iter().map(note));
        }
        let has_count = sheet.events.iter().any(|row| matches!(row.kind, RowKind::Leftover(_)));
        let count = match self.leftover_count() {
            LeftoverCount::Doubled if !has_count => Some("#leftovers doubled".into()),
            _ => is_doubled_for_others.then(|| "#leftovers transferred".into()),
        };
        let resigned = sheet.resigned.map(|seat| format!("#resigned {}", nicknames[seat.index()]));
        let mut own: Vec<String> = count.into_iter().chain(resigned).collect();
        let mut last_racks = Vec::new();
        for (seat, rack) in
            end.seats().zip(&sheet.racks).map(|(seat, racks)| (seat, own_rack(racks)))
        {
            let is_told = !sheet.kept.contains(&seat);
            match seat == end.mover() && !end.state().is_over() {
                _ if rack.is_empty() || self.last_rack(seat).is_empty() => {}
                _ if self.is_imported => last_racks.push(format!("#rack{seat} {rack}")),
                // Once a player has gone out, the count of tiles gives the other rack.
                _ if is_for_two
                    && end.counts_leftovers()
                    && end.crossword().is_some_and(|state| state.is_played_out()) => {}
                // MAGPIE takes one such line, for the player on turn, and only as the last.
                true => last_racks.push(format!("#rack{seat} {rack}")),
                false => own.extend(is_told.then(|| format!("#held{seat} {rack}"))),
            }
        }
        match sheet.events.is_empty() {
            _ if own.is_empty() || self.is_imported => {}
            true => own.iter_mut().for_each(|line| line.insert_str(0, "#description ")),
            false => own.insert(0, format!("#note {OWN_LINES}")),
        }
        let lines = lines.into_iter().chain(own).chain(last_racks);
        Ok(lines.map(|line| line.trim_end().to_owned() + "\n").collect())
    }

    /// What a player holds at the end of the main line, as far as it is known and possible.
    fn last_rack(&self, seat: Seat) -> Tiles {
        let end = &self.tree[self.tree.end_of_line(Tree::ROOT)];
        end.known.possible_racks(seat, end.racks[seat.index()].as_ref()).mine
    }

    /// Puts the main line's moves in GCG's notation, and perhaps `fills` in their racks. Returns the
    /// rows whose rack is only a stand-in.
    fn rewrite_moves(&self, sheet: &mut Sheet, fills: bool) -> BTreeSet<usize> {
        let nodes: Vec<_> = self.tree.onward(Tree::ROOT).skip(1).take(sheet.events.len()).collect();
        // From the end back, since a player's later tiles may show what they held.
        let mut later: Vec<Tiles> = self.start().seats().map(|seat| self.last_rack(seat)).collect();
        for (row, &id) in sheet.events.iter_mut().zip(&nodes).rev() {
            let (event, later) = (self.tree.event(id), &mut later[row.player.index()]);
            // The rack of a bonus is the one after the draw, with which the player next moves.
            if row.kind == RowKind::Bonus && !self.is_imported && later.len() > event.rack().len() {
                row.rack = later.to_string();
            }
            let Some(action) = event.action() else { continue };
            let before = self.before_move(id);
            let Some(crossword) = before.crossword() else { continue };
            row.kind = match action {
                _ if row.kind == RowKind::LostTurn => RowKind::LostTurn,
                Move::Exchange(tiles) => RowKind::Move(format!("-{tiles}")),
                Move::HiddenExchange(count) => RowKind::Move(format!("-{count}")),
                _ if row.waiting.is_some() => {
                    RowKind::Move(row.placed.take().unwrap_or("-".into()))
                }
                _ => RowKind::Move(crossword.write_dotted(action).unwrap_or("-".into())),
            };
            if fills && row.waiting.is_none() {
                let next = self.tree[id].next.map(|next| self.tree.event(next).kind());
                let is_withdrawn = next == Some(&EventKind::Withdrawn);
                *later = crossword.rack_shown(action, is_withdrawn, later);
                row.rack = later.to_string();
            } else {
                *later = event.rack().clone();
            }
        }
        for at in (1..sheet.events.len()).filter(|_| fills) {
            if sheet.events[at].kind == RowKind::Withdrawn {
                sheet.events[at].rack = sheet.events[at - 1].rack.clone();
            }
        }
        let mut stand_ins = BTreeSet::new();
        for (at, (row, &id)) in sheet.events.iter_mut().zip(&nodes).enumerate().filter(|_| fills) {
            if row.rack.is_empty()
                && row.waiting.is_none()
                && (self.tree.event(id).action() == Some(&Move::Pass) || row.kind == RowKind::Bonus)
            {
                let before = self.tree.before(id).position.crossword();
                row.rack =
                    before.map(|it| it.likeliest_tile(row.player)).unwrap_or_default().to_string();
                stand_ins.extend((!row.rack.is_empty()).then_some(at));
            }
        }
        stand_ins
    }
}

/// The first of `MINE/THEIRS`.
fn own_rack(racks: &str) -> &str {
    racks.split('/').next().unwrap_or_default()
}

fn event_line(row: &Row, nickname: &str) -> String {
    let kind = match &row.kind {
        RowKind::Move(text) => text.clone(),
        RowKind::LostTurn => "-".into(),
        RowKind::Withdrawn => "--".into(),
        RowKind::Bonus => "(challenge)".into(),
        RowKind::Leftover(tiles) => format!("({tiles})"),
        RowKind::Time => "(time)".into(),
    };
    let (mark, score) =
        row.waiting.as_ref().map_or(("", row.score), |one| ("#waiting ", one.score));
    format!("{mark}>{nickname}: {} {kind} {score:+} {}", own_rack(&row.rack), row.total)
}

/// Whether a reader could take a character for the end of a line, or drop it.
fn is_special(c: char) -> bool {
    c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

fn one_line(text: &str) -> String {
    text.replace(is_special, " ")
}

/// Text in which no program finds a pragma or an event.
fn inert(line: &str) -> String {
    const PRAGMAS: [&str; 11] = [
        "player",
        "title",
        "description",
        "id",
        "rack",
        "character",
        "note",
        "lexicon",
        "game-",
        "tile",
        "board",
    ];
    let line = PRAGMAS.iter().fold(one_line(line), |line, name| {
        line.replace(&format!("#{name}"), &format!("#{JOINER}{name}"))
    });
    let Some((before, after)) = line.split_once('>') else { return line };
    let after = after.replace(": ", &format!(":{JOINER} "));
    format!("{before}>{}", after.replace(":\t", &format!(":{JOINER}\t")))
}

fn note(text: &str) -> String {
    let looks_like_ours =
        [LOST_TURN, NO_RACK, OWN_LINES].iter().any(|own| text.trim_start().starts_with(own));
    // MAGPIE takes no note whose first line is empty.
    let starts_empty = text.lines().next().is_none_or(|line| line.trim().is_empty());
    let guard = if looks_like_ours || starts_empty { JOINER } else { "" };
    format!("#note {guard}{}", continued(text))
}

/// Text that may run over several lines, of which none may look like a new item.
fn continued(text: &str) -> String {
    let guard = |(number, line): (usize, String)| {
        let is_item = number > 0 && line.trim_start().starts_with(['#', '>']);
        if is_item { format!("#- {line}") } else { line }
    };
    text.replace("\r\n", "\n").split(['\n', '\r']).map(inert).enumerate().map(guard).join("\n")
}

/// A line of text above the events, which must not be taken for one of our own lines.
fn description(text: &str) -> String {
    let guard = if text.trim_start().starts_with('#') { "Note: " } else { "" };
    format!("#description {guard}{text}")
}

/// One word for each player, and a different one.
fn nicknames(sheet: &Sheet) -> Vec<String> {
    let mut nicknames = Vec::<String>::new();
    for (seat, player) in Seat::all(Seat::MOST).zip(&sheet.players) {
        let word = player
            .nickname
            .replace(|c: char| c.is_whitespace() || is_special(c) || matches!(c, ':' | '#'), "_");
        let is_taken = word.is_empty() || nicknames.contains(&word);
        nicknames.push(if is_taken { format!("{word}{seat}") } else { word });
    }
    nicknames
}

/// The lines above the first event.
fn heading(sheet: &Sheet, nicknames: &[String]) -> Vec<String> {
    let mut lines = vec!["#character-encoding UTF-8".to_owned()];
    for ((number, player), nickname) in (1..).zip(&sheet.players).zip(nicknames) {
        let name = if sheet.imported { &player.name } else { player.called() };
        // MAGPIE refuses two players of one name.
        let is_taken = sheet.players[..number - 1].iter().any(|other| other.called() == name);
        let mark = if is_taken && !sheet.imported { format!(" ({number})") } else { String::new() };
        lines.push(format!("#player{number} {nickname} {}{mark}", one_line(name)));
    }
    // A GCG goes to other people, to whom a path on this machine means nothing.
    let by_name = |source: &String| {
        let path = Path::new(source);
        let has_folder = path.components().count() > 1;
        one_line(&if has_folder { files::short_name(path) } else { source.clone() })
    };
    // This is what MAGPIE and Macondo call that board.
    let larger = (sheet.game == "superscrabble" && sheet.rules.is_none())
        .then(|| "SuperCrosswordGame".to_owned());
    let board = larger.as_ref().or(Some(&sheet.game).filter(|&game| game != "scrabble"));
    let named = [
        ("#lexicon", sheet.lexicon.as_ref()),
        ("#board-layout", board),
        ("#tile-distribution", sheet.tiles.as_ref()),
    ];
    // With its rules inside it, the game goes by our names for them, and not by any that it came with.
    let is_ours = |name: &str| sheet.rules.is_some() || label(sheet, name).is_none();
    for (name, value) in named.into_iter().filter(|(name, _)| is_ours(name)) {
        lines.extend(value.map(|value| format!("{name} {}", by_name(value))));
    }
    let rules = sheet.rules.as_deref().unwrap_or_default().lines();
    lines.extend(rules.map(|line| format!("#rules {}", one_line(line))));
    lines.extend(sheet.layout.iter().map(|layout| format!("#premiums {layout}")));
    for label in sheet.labels.iter() {
        let word = files::split_word(label).0.to_ascii_lowercase();
        match word.as_str() {
            "#board-layout" | "#tile-distribution" if sheet.rules.is_some() => {}
            // MAGPIE takes no note before the first move.
            "#note" if !sheet.imported => {
                let text = label.trim_start()[word.len()..].trim_start().split(['\n', '\r']);
                lines.extend(text.map(|line| description(&inert(line))));
            }
            "#description" if files::split_word(label).1.starts_with('#') => {
                lines.push(note(label))
            }
            _ if parse::is_label(&word) && label.starts_with('#') => {
                let (pragma, text) =
                    label.split_at(label.find(char::is_whitespace).unwrap_or(label.len()));
                lines.push(one_line(pragma) + &continued(text))
            }
            _ => lines.push(note(label)),
        }
    }
    lines
}
