//! From the lines of a GCG file to a record, whose plays are still as they were written.

use crate::error::quoted;
use crate::files::split_word;
use crate::games::record::{Deed, Event, MOST_EVENTS, Player, Record};

/// Each letter of a file is tried against the spellings that it declares, so those are few and short.
const MOST_DIGRAPHS: usize = 32;
const LONGEST_DIGRAPH: usize = 8;

#[derive(Default)]
pub struct Parsed {
    /// As far as the first line that cannot be read.
    pub record: Record,
    /// The line of each event, and last that of the final racks.
    pub lines: Vec<usize>,
    pub fault: Option<String>,
}

/// What a line without `#` or `>` goes on with.
#[derive(Clone, Copy, Default)]
enum Open {
    #[default]
    Nothing,
    Label,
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

pub fn parse(text: &str) -> Parsed {
    let has_brackets = text.lines().any(|line| {
        line.starts_with('>') && line.split_once(':').is_some_and(|(_, rest)| rest.contains('['))
    });
    let mut parser = Parser { digraphs: (!has_brackets).then(Vec::new), ..Parser::default() };
    let read = |(number, line): (usize, &str)| {
        parser.line(number, line.trim_end()).map_err(|problem| format!("line {number}: {problem}"))
    };
    let fault = (1..).zip(text.lines()).try_for_each(read).err();
    let Parsed { mut record, mut lines, .. } = parser.parsed;
    let is_empty = record.events.is_empty() && !parser.has_player_lines;
    for (seat, player) in
        record.players.iter_mut().enumerate().filter(|(_, player)| player.nickname.is_empty())
    {
        *player = Player::of_seat(seat);
    }
    lines.push(parser.rack_line.unwrap_or(1));
    Parsed {
        record,
        lines,
        fault: fault
            .or(is_empty.then(|| "it has no players and no moves, so it is no GCG file".into())),
    }
}

impl Parser {
    fn line(&mut self, number: usize, line: &str) -> Result<(), String> {
        let (word, rest) = split_word(line.trim_start());
        if word.is_empty() {
            self.blank_lines += 1;
            return Ok(());
        }
        let gap = "\n".repeat(1 + std::mem::take(&mut self.blank_lines));
        let record = &mut self.parsed.record;
        if let Some(event) = line.trim_start().strip_prefix('>') {
            self.open = Open::Nothing;
            return self.event(event).map(|()| self.parsed.lines.push(number));
        }
        if word != "#-" && line.trim_start().starts_with('#') {
            return self.pragma(number, word, rest);
        }
        let more = if word == "#-" { line.trim_start().get(3..).unwrap_or_default() } else { line };
        let open = match self.open {
            Open::Label => record.labels.last_mut(),
            Open::Note => record.events.last_mut().and_then(|event| event.notes.last_mut()),
            Open::Nothing if record.events.is_empty() => return self.pragma(number, "#note", more),
            Open::Nothing => None,
        };
        *open.ok_or(format!(
            "{} starts with neither # nor >, and follows no note",
            quoted(line)
        ))? += &(gap + more);
        Ok(())
    }

    fn pragma(&mut self, number: usize, word: &str, rest: &str) -> Result<(), String> {
        let name = word.to_ascii_lowercase();
        let racks = self.joined(rest);
        let record = &mut self.parsed.record;
        let seat = usize::from(word.ends_with('2'));
        self.open = Open::Nothing;
        match (name.as_str(), record.events.last_mut()) {
            ("#character-encoding", _) => {}
            ("#player1" | "#player2", _) => {
                let (nickname, name) = split_word(rest);
                if nickname.is_empty() || record.players[1 - seat].nickname == nickname {
                    return Err("each player needs a nickname of their own".into());
                }
                record.players[seat] = Player { nickname: nickname.into(), name: name.into() };
                self.has_player_lines = true;
            }
            ("#player3" | "#player4", _) => {
                return Err("games of more than two players are not supported".into());
            }
            ("#lexicon", _) => record.lexicon = Some(rest.into()).filter(|_| !rest.is_empty()),
            ("#rack1" | "#rack2", _) => {
                (record.racks[seat], self.rack_line) = (racks, Some(number))
            }
            ("#resigned", _) if record.players.iter().any(|player| player.nickname == rest) => {
                record.resigned = Some(usize::from(record.players[1].nickname == rest))
            }
            ("#note", Some(event)) => {
                event.notes.push(rest.into());
                self.open = Open::Note;
            }
            ("#incomplete", Some(event)) if !rest.is_empty() => {
                record.racks[1 - event.player] = racks;
                self.rack_line = Some(number);
                record.labels.push(name);
            }
            _ => {
                let spellings = rest.split_whitespace().take(2).filter(|tile| {
                    name == "#tile" && (2..=LONGEST_DIGRAPH).contains(&tile.chars().count())
                });
                if let Some(digraphs) = &mut self.digraphs {
                    digraphs.extend(spellings.map(String::from));
                    digraphs.truncate(MOST_DIGRAPHS);
                }
                record.labels.push(format!("{word} {rest}").trim_end().into());
                self.open = Open::Label;
            }
        }
        Ok(())
    }

    /// Tiles, with those of several letters in brackets.
    fn joined(&self, mut tiles: &str) -> String {
        let mut joined = String::new();
        while let Some(first) = tiles.chars().next() {
            let digraph = self
                .digraphs
                .iter()
                .flatten()
                .filter(|digraph| tiles.starts_with(*digraph))
                .max_by_key(|digraph| digraph.len());
            joined += &digraph.map_or(first.into(), |digraph| format!("[{digraph}]"));
            tiles = &tiles[digraph.map_or(first.len_utf8(), String::len)..];
        }
        joined
    }

    fn player(&mut self, nickname: &str) -> Result<usize, String> {
        let players = &mut self.parsed.record.players;
        let find =
            |test: &dyn Fn(&str) -> bool| players.iter().position(|player| test(&player.nickname));
        if let Some(seat) = find(&|known| known == nickname)
            .or(find(&|known| known.to_lowercase() == nickname.to_lowercase()))
        {
            return Ok(seat);
        }
        let free =
            find(&str::is_empty).filter(|_| !self.has_player_lines && !nickname.contains(' '));
        let seat =
            free.ok_or(format!("{} is the nickname of no #player line", quoted(nickname)))?;
        players[seat] = Player { nickname: nickname.into(), name: nickname.into() };
        Ok(seat)
    }

    fn event(&mut self, line: &str) -> Result<(), String> {
        let form = || {
            format!(
                "{} is not an event like >name: RACK 8G WORD +16 16",
                quoted(&format!(">{line}"))
            )
        };
        let (nickname, rest) = line
            .split_once(": ")
            .or(line.split_once(':'))
            .filter(|(nickname, _)| !nickname.trim().is_empty())
            .ok_or_else(form)?;
        let player = self.player(nickname.trim())?;
        let fields = rest.split_whitespace().collect::<Vec<_>>();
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
        let (rack, deed) = match fields[..at - 1] {
            [ref rack @ .., square, word] if is_square(square) => {
                (rack, Deed::Move(format!("{square} {}", self.joined(word))))
            }
            [ref rack @ .., action] => (rack, self.deed(action).ok_or_else(form)?),
            [] => return Err(form()),
        };
        let rack = match rack {
            [] | ["UNKNOWN"] if rack.is_empty() || deed == Deed::Bonus => String::new(),
            [rack] => self.joined(rack),
            _ => return Err(form()),
        };
        let record = &mut self.parsed.record;
        let (score, total) = score(fields[at - 1]).zip(fields[at].parse().ok()).ok_or_else(form)?;
        if record.events.len() == MOST_EVENTS {
            return Err(format!("more than the limit of {MOST_EVENTS} events"));
        }
        // A rack that was given before this event is no longer the last word on it.
        for (seat, rack) in (1..).zip(&mut record.racks).filter(|(_, rack)| !rack.is_empty()) {
            let rack = std::mem::take(rack);
            record.labels.extend(record.events.is_empty().then(|| format!("#rack{seat} {rack}")));
        }
        record.events.push(Event { player, rack, deed, score, total, notes: Vec::new() });
        Ok(())
    }

    /// Any event but a play.
    fn deed(&self, action: &str) -> Option<Deed> {
        Some(match action.to_ascii_lowercase().as_str() {
            "--" => Deed::Withdrawn,
            "-" | "-0" => Deed::Move("pass".into()),
            "(challenge)" => Deed::Bonus,
            "(time)" if !action.ends_with("TIME)") => Deed::Time,
            _ => match action.strip_prefix('-') {
                Some(tiles) => Deed::Move(format!("ex.{}", self.joined(tiles))),
                None => Deed::Leftover(self.joined(action.strip_prefix('(')?.strip_suffix(')')?)),
            },
        })
    }
}
