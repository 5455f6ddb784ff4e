//! From the lines of a GCG file to a sheet, whose plays are still as they were written.

use super::doubling;
use super::labels::{JOINER, LOST_TURN, NO_RACK, OWN_LINES};
use crate::common::Seat;
use crate::crossword::Layout;
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::files::split_word;
use crate::games::LeftoverCount;
use crate::record::event::Player;
use crate::record::sheet::{
    MOST_EVENTS, Row, RowKind, Sheet, Waiting, last_total, too_many_events,
};

/// Each letter of a file is tried against the spellings that it declares, so those are few and short.
const MOST_DIGRAPHS: usize = 32;
const LONGEST_DIGRAPH: usize = 8;

/// The pragmas that say something about the play.
const ACTIVE: [&str; 15] = [
    "#character-encoding",
    "#player1",
    "#player2",
    "#player3",
    "#player4",
    "#lexicon",
    "#resigned",
    "#leftovers",
    "#held1",
    "#held2",
    "#held3",
    "#held4",
    "#premiums",
    "#rules",
    "#waiting",
];
/// The other pragmas that programs write. After a note, any other line belongs to the note.
const LABELS: [&str; 16] = [
    "#note",
    "#title",
    "#description",
    "#id",
    "#game-type",
    "#board-layout",
    "#tile-distribution",
    "#tile-set",
    "#tile",
    "#incomplete",
    "#style",
    "#rack1",
    "#rack2",
    "#rack3",
    "#rack4",
    "#comment",
];

#[derive(Default)]
pub struct Parsed {
    /// As far as the first line that cannot be read.
    pub sheet: Sheet,
    /// The line of each event, and last that of the final racks.
    pub lines: Vec<usize>,
    pub fault: Option<Error>,
}

/// What a line that starts no item of its own goes on with.
#[derive(Clone, Copy, Default, PartialEq)]
enum Open {
    #[default]
    Nothing,
    Label,
    /// A note before the first event, which is kept among the labels.
    OpeningNote,
    Note,
}

#[derive(Default)]
struct Parser {
    parsed: Parsed,
    open: Open,
    blank_lines: usize,
    has_player_lines: bool,
    /// The spellings of tiles of several letters, unless the file puts those in brackets.
    digraphs: Option<Vec<String>>,
    rack_line: Option<usize>,
}

/// Whether a line that starts with this word, in lowercase, would be kept as a label above the events.
pub fn is_label(word: &str) -> bool {
    word.starts_with('#') && word != "#-" && !ACTIVE.contains(&word)
}

pub fn parse(text: &str) -> Parsed {
    let has_brackets = text.lines().any(|line| {
        line.starts_with('>') && line.split_once(':').is_some_and(|(_, rest)| rest.contains('['))
    });
    let mut parser = Parser { digraphs: (!has_brackets).then(Vec::new), ..Parser::default() };
    let (players, racks) = (vec![Player::default(); 2], vec![String::new(); 2]);
    parser.parsed.sheet = Sheet { players, racks, imported: true, ..Sheet::default() };
    let read = |(number, line): (usize, &str)| {
        parser.line(number, line.trim_end()).map_err(|error| error.at(Place::Line(number)))
    };
    let fault = (1..).zip(text.lines()).try_for_each(read).err();
    let Parsed { mut sheet, mut lines, .. } = parser.parsed;
    let is_empty = sheet.events.is_empty() && !parser.has_player_lines;
    if sheet.leftovers == Some(LeftoverCount::Transferred) && sheet.players.len() == 2 {
        let count = sheet.events.len();
        doubling::split(&mut sheet.events);
        if let Some(at) =
            sheet.events.iter().position(|row| matches!(row.kind, RowKind::Leftover(_)))
        {
            lines.splice(at..at, (sheet.events.len() > count).then_some(lines[at]));
        }
    }
    lines.push(parser.rack_line.unwrap_or(1));
    let no_gcg = || refusal!(BadPosition, "it has no players and no moves, so it is no GCG file");
    Parsed { sheet, lines, fault: fault.or(is_empty.then(no_gcg)) }
}

impl Parser {
    fn line(&mut self, number: usize, line: &str) -> Result<(), Error> {
        let item = line.trim_start();
        let (word, rest) = split_word(item);
        if word.is_empty() {
            self.blank_lines += 1;
            return Ok(());
        }
        let gap = 1 + std::mem::take(&mut self.blank_lines);
        let is_in_note = matches!(self.open, Open::Note | Open::OpeningNote);
        if let Some(event) = item.strip_prefix('>') {
            match self.read_event(event) {
                Err(_) if is_in_note && !self.looks_like_event(event) => {}
                row => return self.add_event(row?, number),
            }
        }
        let name = word.to_ascii_lowercase();
        let is_known = match &*name {
            "#resigned" => self.seats_of(rest).next().is_some(),
            name => ACTIVE.contains(&name) || LABELS.contains(&name),
        };
        if word != "#-" && word.starts_with('#') && (is_known || !is_in_note) {
            return self.pragma(number, word, rest);
        }
        let more = if word == "#-" { item.get(3..).unwrap_or_default() } else { line };
        let sheet = &mut self.parsed.sheet;
        let open = match (self.open, sheet.events.last_mut()) {
            (Open::Label | Open::OpeningNote, _) => &mut sheet.labels,
            (Open::Note, Some(row)) => &mut row.notes,
            (_, None) => return self.pragma(number, "#note", more),
            _ => {
                let line = quoted(line);
                bail!(BadPosition, "{line} starts with neither # nor >, and follows no note");
            }
        };
        open.append(&("\n".repeat(gap) + &more.replace(JOINER, "")));
        Ok(())
    }

    /// Whether a line that cannot be read was meant as an event: it starts with a player's
    /// nickname, or ends in a score and a total.
    fn looks_like_event(&self, line: &str) -> bool {
        let nickname =
            line.split(|c: char| c == ':' || c.is_whitespace()).next().unwrap_or_default();
        let is_number = |field: &&str| field.trim_start_matches('+').parse::<i32>().is_ok();
        self.seats_of(nickname).next().is_some()
            || line.split_whitespace().rev().take(2).filter(is_number).count() == 2
    }

    fn pragma(&mut self, number: usize, word: &str, rest: &str) -> Result<(), Error> {
        let (inner, value) = split_word(rest);
        if word == "#description"
            && (["#resigned", "#leftovers"].contains(&inner)
                || inner.starts_with("#held") && ACTIVE.contains(&inner))
        {
            self.parsed.sheet.imported = false;
            return self.pragma(number, inner, value);
        }
        if let Some(event) = rest.strip_prefix('>').filter(|_| word == "#waiting") {
            let row = self.read_event(event)?;
            let waiting = Some(Waiting { score: row.score, ..Waiting::default() });
            let placed = match &row.kind {
                RowKind::Move(text) => Some(text.clone()).filter(|text| text.contains(' ')),
                _ => None,
            };
            return self.add_event(Row { score: 0, waiting, placed, ..row }, number);
        }
        let name = word.to_ascii_lowercase();
        let number_of_rack = name.strip_prefix("#rack").or(name.strip_prefix("#held"));
        let gives_last_rack = matches!(number_of_rack, Some("1" | "2" | "3" | "4"));
        let has_rack = gives_last_rack || name == "#incomplete";
        let rack = if has_rack { self.joined(rest) } else { String::new() };
        let resigned = (name == "#resigned").then(|| self.seats_of(rest).next()).flatten();
        let sheet = &mut self.parsed.sheet;
        let seat =
            ['1', '2', '3', '4'].iter().position(|&number| word.ends_with(number)).unwrap_or(0);
        let seats = sheet.players.len();
        self.open = Open::Nothing;
        match (name.as_str(), sheet.events.last_mut()) {
            ("#character-encoding", _) => {}
            ("#player3" | "#player4", Some(_)) if seat >= seats => {
                bail!(BadPosition, "{name} must come before the first move");
            }
            ("#player4", _) if seats < 3 => {
                bail!(BadPosition, "#player3 must come before #player4");
            }
            ("#player1" | "#player2" | "#player3" | "#player4", _) => {
                let (nickname, name) = split_word(rest);
                ensure!(!nickname.is_empty(), BadPosition, "each player needs a nickname");
                sheet.players.resize(seats.max(seat + 1), Player::default());
                sheet.racks.resize(sheet.players.len(), String::new());
                sheet.players[seat] = Player { nickname: nickname.into(), name: name.into() };
                self.has_player_lines = true;
            }
            ("#lexicon", _) => sheet.lexicon = Some(rest.into()).filter(|_| !rest.is_empty()),
            ("#rules", _) => sheet.rules.get_or_insert_default().extend([rest, "\n"]),
            ("#premiums", _) => {
                Layout::parse(rest).map_err(|fault| ErrorKind::BadPosition.because(fault))?;
                sheet.layout = Some(rest.into());
            }
            _ if gives_last_rack => {
                ensure!(seat < seats, BadPosition, "{name} is the rack of no #player line");
                (sheet.racks[seat], self.rack_line) = (rack, Some(number))
            }
            ("#resigned", _) if resigned.is_some() => sheet.resigned = resigned,
            ("#leftovers", _) if rest == "doubled" => {
                sheet.leftovers = Some(LeftoverCount::Doubled)
            }
            ("#leftovers", _) if rest == "transferred" => {
                sheet.leftovers = Some(LeftoverCount::Transferred)
            }
            ("#note", Some(_)) if rest == OWN_LINES => sheet.imported = false,
            ("#note", Some(row))
                if rest == LOST_TURN && row.kind == RowKind::Move("pass".into()) =>
            {
                row.kind = RowKind::LostTurn
            }
            ("#note", Some(row)) if rest == NO_RACK => {
                (row.rack, sheet.imported) = (String::new(), false)
            }
            ("#note", Some(row)) => {
                row.notes.push(&rest.replace(JOINER, ""));
                self.open = Open::Note;
            }
            ("#incomplete", Some(row)) if !rest.is_empty() => {
                sheet.racks[row.player.next(seats).index()] = rack;
                self.rack_line = Some(number);
                sheet.labels.push(&name);
            }
            _ => {
                let spellings = rest.split_whitespace().take(2).filter(|tile| {
                    name == "#tile" && (2..=LONGEST_DIGRAPH).contains(&tile.chars().count())
                });
                if let Some(digraphs) = &mut self.digraphs {
                    digraphs.extend(spellings.map(String::from));
                    digraphs.truncate(MOST_DIGRAPHS);
                }
                sheet.labels.push(format!("{word} {rest}").replace(JOINER, "").trim_end());
                self.open = if name == "#note" { Open::OpeningNote } else { Open::Label };
            }
        }
        Ok(())
    }

    /// Tiles, with those of several letters in brackets.
    fn joined(&self, mut tiles: &str) -> String {
        let mut joined = String::new();
        while let Some(first) = tiles.chars().next() {
            let digraphs = self.digraphs.iter().flatten().filter(|it| tiles.starts_with(*it));
            let digraph = digraphs.max_by_key(|digraph| digraph.len());
            joined += &digraph.map_or(first.into(), |digraph| format!("[{digraph}]"));
            tiles = &tiles[digraph.map_or(first.len_utf8(), String::len)..];
        }
        joined
    }

    /// The seats that have a nickname, in its own case if any has.
    fn seats_of(&self, nickname: &str) -> impl Iterator<Item = Seat> {
        let players = &self.parsed.sheet.players;
        let is_exact = players.iter().any(|player| player.nickname == nickname);
        Seat::all(players.len()).filter(move |seat| match &players[seat.index()].nickname {
            known if is_exact || known.is_empty() => known == nickname && !known.is_empty(),
            known => known.to_lowercase() == nickname.to_lowercase(),
        })
    }

    /// Whose row this is. A file without `#player` lines names its players by their first rows.
    fn seat(&mut self, nickname: &str, kind: &RowKind, before: i32) -> Result<Seat, Error> {
        let seats: Vec<Seat> = self.seats_of(nickname).collect();
        let Sheet { players, events, .. } = &mut self.parsed.sheet;
        match seats[..] {
            [seat] => return Ok(seat),
            [] => {}
            // Players who share a nickname, as Quackle's do by default, take turns.
            _ => {
                let count = players.len();
                let last_move = events.iter().rfind(|row| row.is_move());
                let mover = last_move.map_or(Seat::of(count - 1), |row| row.player);
                let counted = events.last().filter(|row| matches!(row.kind, RowKind::Leftover(_)));
                let first = match kind {
                    RowKind::Move(_) | RowKind::LostTurn => mover.next(count),
                    RowKind::Withdrawn | RowKind::Bonus => mover,
                    RowKind::Leftover(_) | RowKind::Time => {
                        counted.map_or(mover, |row| row.player.next(count))
                    }
                };
                let mut order = first.round(count).filter(|seat| seats.contains(seat));
                let is_by_total = matches!(kind, RowKind::Leftover(_) | RowKind::Time);
                let by_total =
                    order.clone().find(|&seat| is_by_total && last_total(events, seat) == before);
                return Ok(by_total.or(order.next()).unwrap_or(first));
            }
        }
        let free = players.iter().position(|player| player.nickname.is_empty());
        let free = free.filter(|_| !self.has_player_lines && !nickname.contains(' '));
        let unknown =
            || refusal!(BadPosition, "{} is the nickname of no #player line", quoted(nickname));
        let seat = free.ok_or_else(unknown)?;
        players[seat] = Player { nickname: nickname.into(), name: nickname.into() };
        Ok(Seat::of(seat))
    }

    fn read_event(&mut self, line: &str) -> Result<Row, Error> {
        let form = || {
            let line = quoted(&format!(">{line}"));
            refusal!(BadPosition, "{line} is not an event like >name: RACK 8G WORD +16 16")
        };
        let (nickname, rest) = line
            .split_once(": ")
            .or(line.split_once(':'))
            .filter(|(nickname, _)| !nickname.trim().is_empty())
            .ok_or_else(form)?;
        // The rack, the square, the word, the score and the total. Anything more is a remark.
        let fields = rest.split_whitespace().take(5).collect::<Vec<_>>();
        let score = |field: &str| field.strip_prefix('+').unwrap_or(field).parse::<i32>().ok();
        // In `-3 +0 16`, the first number is an exchange.
        let is_score = |&at: &usize| {
            score(fields[at - 1]).is_some()
                && fields[at].parse::<i32>().is_ok()
                && !fields[at].starts_with('+')
        };
        let at = (2..fields.len()).find(is_score).ok_or_else(form)?;
        let is_square =
            |field: &str| field.contains(|c: char| c.is_ascii_digit()) && !field.starts_with('-');
        let (rack, kind) = match fields[..at - 1] {
            [ref rack @ .., square, word] if is_square(square) => {
                (rack, RowKind::Move(format!("{square} {}", self.joined(word))))
            }
            [ref rack @ .., action] => (rack, self.kind(action).ok_or_else(form)?),
            [] => return Err(form()),
        };
        let rack = match rack {
            [] | ["UNKNOWN"] if rack.is_empty() || kind == RowKind::Bonus => String::new(),
            [rack] => self.joined(rack),
            _ => return Err(form()),
        };
        let (score, total): (i32, i32) =
            score(fields[at - 1]).zip(fields[at].parse().ok()).ok_or_else(form)?;
        let seat = self.seat(nickname.trim(), &kind, total.saturating_sub(score))?;
        Ok(Row::new(seat, rack, kind, score, total))
    }

    fn add_event(&mut self, row: Row, line: usize) -> Result<(), Error> {
        let sheet = &mut self.parsed.sheet;
        if sheet.events.len() == MOST_EVENTS {
            return Err(too_many_events());
        }
        // A rack that was given before this event is no longer the last word on it.
        for (seat, rack) in (1..).zip(&mut sheet.racks).filter(|(_, rack)| !rack.is_empty()) {
            let rack = std::mem::take(rack);
            if sheet.events.is_empty() {
                sheet.labels.push(&format!("#rack{seat} {rack}"));
            }
        }
        sheet.events.push(row);
        self.parsed.lines.push(line);
        self.open = Open::Nothing;
        Ok(())
    }

    /// Any event but a play.
    fn kind(&self, action: &str) -> Option<RowKind> {
        Some(match action.to_ascii_lowercase().as_str() {
            "--" => RowKind::Withdrawn,
            "-" | "-0" => RowKind::Move("pass".into()),
            "(challenge)" => RowKind::Bonus,
            // In capitals it is the tiles T, I, M and E, left over at the end.
            "(time)" if !action.ends_with("TIME)") => RowKind::Time,
            _ => match action.strip_prefix('-') {
                Some(tiles) => RowKind::Move(format!("ex.{}", self.joined(tiles))),
                None => {
                    RowKind::Leftover(self.joined(action.strip_prefix('(')?.strip_suffix(')')?))
                }
            },
        })
    }
}
