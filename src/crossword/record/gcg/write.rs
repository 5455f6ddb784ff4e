//! From a record to a GCG file.

use std::path::Path;

use super::label;
use crate::crossword::notation::{self, Act};
use crate::crossword::record::replay;
use crate::crossword::{Action, Position, Rules};
use crate::files;
use crate::games::record::{self, Deed, Record};

/// Text that may run over several lines, of which none may look like a new item.
fn continued(text: &str) -> String {
    let guard = |(at, line): (usize, &str)| {
        if at > 0 && line.trim_start().starts_with(['#', '>']) {
            format!("#- {line}")
        } else {
            line.into()
        }
    };
    text.lines().enumerate().map(guard).collect::<Vec<_>>().join("\n")
}

/// A move, with a dot for each letter that it plays through.
fn write_move(text: &str, position: &Position, rules: &Rules) -> Result<String, String> {
    let board = &position.board;
    Ok(match notation::read(text, board, rules)?.act {
        Act::Swapped(count) => format!("-{count}"),
        Act::Known(Action::Play(play)) | Act::Phony(play) => {
            let start = board.extent(play.lane, play.first()).start;
            let mut placed = play.tiles().chunks(1);
            let letter = |place| {
                board
                    .get(play.lane, place)
                    .map(|_| ".".into())
                    .or_else(|| Some(rules.tiles.write(placed.next()?)))
            };
            format!(
                "{} {}",
                play.lane.coordinates(start),
                (start..board.size()).map_while(letter).collect::<String>()
            )
        }
        Act::Known(action) => format!("-{}", rules.tiles.write(action.tiles())),
    })
}

/// The lines above the first event.
fn heading(record: &Record, nicknames: &[String; 2]) -> Vec<String> {
    let mut lines = vec!["#character-encoding UTF-8".to_owned()];
    lines.extend((0..2).map(|seat| {
        format!(
            "#player{} {} {}",
            seat + 1,
            nicknames[seat],
            record.players[seat].name.replace(['\n', '\r'], " ")
        )
    }));
    // A GCG goes to other people, to whom a list's path on this machine means nothing.
    let by_name = |list: &String| {
        if Path::new(list).is_absolute() {
            files::short_name(Path::new(list))
        } else {
            list.clone()
        }
    };
    let lexicon = record.lexicon.as_ref().map(by_name);
    let board = Some(&record.game).filter(|&game| game != "scrabble");
    for (name, value) in [
        ("#lexicon", lexicon.as_ref()),
        ("#board-layout", board),
        ("#tile-distribution", record.tiles.as_ref()),
    ] {
        lines.extend(
            value.filter(|_| label(record, name).is_none()).map(|value| format!("{name} {value}")),
        );
    }
    lines.extend(record.labels.iter().map(|label| continued(label)));
    lines
}

pub fn write(record: &Record, rules: &Rules) -> Result<String, String> {
    if record.start.is_some() {
        return Err("GCG holds only games that start on an empty board".into());
    }
    let positions =
        replay(&Position::new(rules), rules, &mut record.clone()).map_err(|fault| fault.1)?;
    let nicknames = record
        .players
        .each_ref()
        .map(|player| player.nickname.replace(|c: char| c.is_whitespace() || c.is_control(), "_"));
    let mut lines = heading(record, &nicknames);
    let mut turn = 0;
    for event in &record.events {
        let deed = match &event.deed {
            Deed::Move(text) => write_move(text, &positions[turn], rules)?,
            Deed::Withdrawn => "--".into(),
            Deed::Bonus => "(challenge)".into(),
            Deed::Leftover(tiles) => format!("({tiles})"),
            Deed::Time => "(time)".into(),
        };
        turn += usize::from(event.action().is_some());
        lines.push(format!(
            ">{}: {} {deed} {:+} {}",
            nicknames[event.player],
            event.own_rack(),
            event.score,
            event.total
        ));
        lines.extend(event.notes.iter().map(|note| format!("#note {}", continued(note))));
    }
    let racks = (1..).zip(record.racks.iter().map(|racks| record::own(racks)));
    lines.extend(
        racks
            .filter(|(_, rack)| !rack.is_empty())
            .map(|(seat, rack)| format!("#rack{seat} {rack}")),
    );
    lines.extend(record.resigned.map(|seat| format!("#resigned {}", nicknames[seat])));
    Ok(lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect())
}
