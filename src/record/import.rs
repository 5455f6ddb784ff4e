//! From a sheet to a game. Every row goes through the referee. A wrong figure stands, with a remark.

use super::event::{Event, Player};
use super::game::Game;
use super::replay::Knowledge;
use super::sheet::{Line, MOST_EVENTS, Row, RowKind, Sheet, too_many_events};
use super::tree::{GivenRacks, NodeId, Tree};
use crate::common::{Move, Seat, Tiles};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, Header, LeftoverCount, Position};

/// Where the main line of a sheet stood in its file.
#[derive(Clone, Default)]
pub enum RowPlaces {
    /// Our own file, whose events are known by their numbers. Its slips were remarked on when they came in.
    #[default]
    Json,
    /// The line of each event, and last that of the final racks.
    Gcg(Vec<usize>),
    /// A game from Woogles, whose events are known by their numbers too.
    Woogles,
}

impl RowPlaces {
    fn place(&self, event: usize) -> Place {
        match self {
            Self::Json | Self::Woogles => Place::Event(event + 1),
            Self::Gcg(lines) => Place::Line(lines[event]),
        }
    }
}

impl Game {
    /// The game of a sheet, at the end of its main line. `start` is the position that its header gives.
    pub(crate) fn import(
        sheet: &Sheet,
        lines: &RowPlaces,
        mut start: Position,
    ) -> Result<Self, Error> {
        invariant!(sheet.duplicate.is_none());
        let seats = start.seats().count();
        if sheet.players.len() > seats.max(2) {
            let named = sheet.players.len();
            bail!(BadPosition, "it names {named} players, but its game has seats for {seats}");
        }
        start.leftover_count = sheet.leftovers.unwrap_or_else(|| count_shown(sheet, &start));
        let own = start.header();
        let mut game = Self::new(start);
        game.header = Header {
            rules: sheet.rules.clone().or(own.rules),
            // A list that was chosen for a record that names none is that game's list from now on.
            lexicon: sheet.lexicon.clone().or(own.lexicon.filter(|name| name != "english")),
            layout: own.layout,
            seats: own.seats,
            ..sheet.header()
        };
        for (player, named) in game.players.iter_mut().zip(&sheet.players) {
            *player =
                Some(named).filter(|&named| *named != Player::default()).unwrap_or(player).clone();
        }
        let names = game.players.iter().map(|player| player.name.len() + player.nickname.len());
        game.tree.growth += sheet.labels.most_bytes() + 6 * names.sum::<usize>();
        (game.labels, game.dealer) = (sheet.labels.clone(), sheet.dealer);
        // The first version did not say where a game came from, but one that is dealt or set up is our own.
        let may_be_imported = sheet.dealer.is_none() && sheet.start.is_none();
        game.is_imported = sheet.imported || sheet.version == Some(1) && may_be_imported;
        game.computers().into_iter().try_for_each(|seat| check_seat(seat, seats.max(2)))?;

        let mut nodes = vec![game.import_line(Tree::ROOT, &sheet.main_line(), lines, true)?];
        let remarks = game.take_remarks();
        for (number, line) in (1..).zip(&sheet.variations) {
            let fork = nodes.get(line.from).and_then(|from| from.get(line.after)).copied();
            let added = match fork.filter(|_| line.after > 0 || line.from == 0) {
                Some(fork) => game.import_line(fork, line, &RowPlaces::Json, false),
                None => Err(refusal!(BadPosition, "it branches from no event of an earlier line")),
            };
            nodes.push(added.map_err(|error| error.at(Place::Variation(number)))?);
        }
        game.remarks = if matches!(lines, RowPlaces::Json) { Vec::new() } else { remarks };
        game.count_missing_tiles()?;
        game.show(game.tree.end_of_line(Tree::ROOT), None);
        Ok(game)
    }

    /// Adds a line after `fork`, and returns that node and then those of its rows.
    fn import_line(
        &mut self,
        fork: NodeId,
        line: &Line,
        lines: &RowPlaces,
        is_main: bool,
    ) -> Result<Vec<NodeId>, Error> {
        let seats = self.start().seats().count();
        let resignation = line.resigned.map(|seat| Seat::of(seat.index().min(seats - 1)));
        line.resigned.map_or(Ok(()), |seat| check_seat(seat, seats.max(2)))?;
        let mut nodes = vec![fork];
        let mut add = |game: &mut Self, event: Event| {
            let last = nodes[nodes.len() - 1];
            let node = match event.waiting {
                Some(_) => game.node_again(last, event, vec![None; seats]),
                None => game.node_after(last, event, vec![None; seats])?,
            };
            let id = game.tree.attach(last, node, !is_main && last == fork);
            nodes.push(id);
            Ok::<_, Error>(id)
        };
        let (mut last, mut unslipped) = (fork, self.tree[fork].known.position.scores());
        for (index, row) in line.events.iter().enumerate() {
            let place = lines.place(index);
            let read = self.read_row(last, row).and_then(|event| add(self, event));
            last = read.map_err(|error| error.of_kind(ErrorKind::BadPosition).at(place.clone()))?;
            let remarks = self.remarks_on(last, &mut unslipped);
            self.remarks.extend(remarks.into_iter().map(|remark| format!("{place}: {remark}")));
        }
        let racks = self
            .read_last_racks(last, line, lines)
            .map_err(|error| error.at(lines.place(line.events.len())))?;
        if let Some(seat) = resignation {
            last = add(self, Event::new(seat, EventKind::Resigned, None))?;
        }
        if last != fork || is_main {
            self.tree[last].racks = racks;
        }
        // Nothing branches from a resignation.
        nodes.truncate(1 + line.events.len());
        Ok(nodes)
    }

    fn read_row(&self, parent: NodeId, row: &Row) -> Result<Event, Error> {
        let before: &Knowledge = &self.tree[parent].known;
        let position = &before.position;
        check_seat(row.player, position.seats().count())?;
        let read_racks = |text: &str| position.state().read_racks(text);
        let score = row.waiting.as_ref().map_or(row.score, |waiting| waiting.score);
        let kind = match &row.kind {
            RowKind::Move(text) => EventKind::Move(read_move(text, position)?),
            RowKind::LostTurn => EventKind::LostTurn,
            RowKind::Withdrawn => EventKind::Withdrawn,
            RowKind::Bonus => EventKind::ChallengeBonus(score),
            RowKind::Time => EventKind::TimePenalty(score),
            RowKind::Leftover(tiles) if score < 0 => {
                EventKind::TilesLost(position.parse_rack(tiles)?)
            }
            RowKind::Leftover(tiles) => EventKind::TilesGained(read_leftover(tiles, position)?),
        };
        // Beside any event but a move, a rack is only a remark, which may be no rack at all.
        let given = match row.is_move() {
            true => Some(read_racks(&row.rack)?).filter(|_| !row.is_kept),
            false => Some(read_racks(&row.rack).unwrap_or_default())
                .filter(|_| row.waiting.is_none() || !row.rack.is_empty()),
        };
        // Old files write +0 for a withdrawal, whose total alone is right.
        let recorded = Some(row.score).filter(|&score| score != 0 || kind != EventKind::Withdrawn);
        let placed = row.placed.as_ref().zip(position.crossword()).filter(|_| row.is_move());
        let mut event = Event {
            recorded,
            notes: row.notes.clone(),
            set_aside: row.set_aside.as_deref().map(read_racks).transpose()?,
            placement: placed.map(|(text, board)| board.read_placement(text)).transpose()?,
            ..Event::new(row.player, kind, given)
        };
        if let Some(racks) = event.given.as_ref().filter(|racks| !racks.mine.is_empty()) {
            event.spellings.push((racks.to_string(), row.rack.replace(char::is_whitespace, "")));
        }
        if let Some(waiting) = &row.waiting {
            event.waiting = Some(waiting.reason.clone());
            (event.computed, event.recorded) = (score, waiting.recorded.then_some(score));
            event.needs_play = row.kind == RowKind::Bonus;
            (event.slip, event.is_due) = (waiting.slip, event.is_leftover());
        } else {
            before.make(&mut event)?;
            event.slip = row.total.saturating_sub(event.total);
        }
        if let EventKind::TilesGained(tiles) | EventKind::TilesLost(tiles) = &event.kind
            && let RowKind::Leftover(text) = &row.kind
        {
            event.spellings.insert(0, (tiles.to_string(), text.clone()));
        }
        event.spellings.retain(|(usual, own)| usual != own);
        Ok(event)
    }

    fn read_last_racks(
        &self,
        last: NodeId,
        line: &Line,
        lines: &RowPlaces,
    ) -> Result<GivenRacks, Error> {
        let known = &self.tree[last].known;
        let read = |seat: Seat| {
            let text = line.racks.get(seat.index()).map_or("", String::as_str);
            let racks = known.position.state().read_racks(text)?;
            // Our own file keeps a rack that a correction has made impossible, in case that is undone.
            if seat == known.position.mover() && !matches!(lines, RowPlaces::Json) {
                known.at_end(&racks)?;
            }
            Ok((!line.kept.contains(&seat)).then_some(racks))
        };
        known.position.seats().map(read).collect()
    }

    /// What is odd about an event. `unslipped` has each total as if nobody had added up wrongly.
    fn remarks_on(&self, id: NodeId, unslipped: &mut [i32]) -> Vec<String> {
        let event = self.tree.event(id);
        let (score, computed, total) = (event.score(), event.computed, event.total);
        let parent = self.tree.parent(id);
        let before = &self.tree[parent].known.position;
        let name = self.called(event.seat);
        if let Some(reason) = event.waiting() {
            return vec![format!("this does not fit, and waits: {reason}")];
        }
        let mut remarks = Vec::new();
        if score != computed {
            remarks.push(match &event.kind {
                EventKind::Move(action) => format!("{action} scores {computed}, not {score}"),
                EventKind::TilesGained(tiles) | EventKind::TilesLost(tiles) => {
                    let value = before.crossword().map_or(0, |state| state.value_of(tiles));
                    format!("the tiles {tiles} are worth {value}, which counts {computed:+}, not {score:+}")
                }
                _ => format!("the play is taken back for {computed:+}, not {score:+}"),
            } + "; the recorded score stands");
        }
        let sum = &mut unslipped[event.seat.index()];
        *sum = sum.saturating_add(score);
        // A total that only goes back to the right sum, after a slip of the pen, is no second slip.
        if event.slip != 0 && total != *sum {
            let (old, right) = (before.score(event.seat), total - event.slip);
            remarks.push(format!(
                "the total is {total}, but {old} {score:+} is {right}; the recorded total stands"
            ));
        }
        let has_moved = self.tree.backward(parent).any(|id| self.tree[id].is_move());
        if event.is_move() && has_moved && before.mover() != event.seat {
            let how = if self.players.len() == 2 { "twice in a row" } else { "out of turn" };
            remarks.push(format!("{name} moves {how}, so a turn may be missing"));
        }
        if event.is_leftover() && !before.is_over() {
            remarks.push("tiles are counted here, but by the rules the game had not ended".into());
        }
        remarks
    }

    /// Settles each finished line, whichever of its counts the file has.
    fn count_missing_tiles(&mut self) -> Result<(), Error> {
        let added = self.settle_as_read()?;
        for seat in added {
            let name = self.called(seat);
            let remark =
                format!("the game is over, so the tiles left over are counted for {name} too");
            self.remarks.push(remark);
        }
        // A GCG that would be too large as JSON still opens, and can be written as it came.
        self.room = self.room.saturating_sub(std::mem::take(&mut self.tree.growth));
        if self.tree.events() > MOST_EVENTS { Err(too_many_events()) } else { Ok(()) }
    }
}

fn check_seat(seat: Seat, seats: usize) -> Result<(), Error> {
    let (index, last) = (seat.index(), seats - 1);
    ensure!(index <= last, BadPosition, "a player is {index}, not from 0 to {last}");
    Ok(())
}

/// A move in the protocol's notation, or a play in GCG's, which has a space in it.
fn read_move(text: &str, position: &Position) -> Result<Move, Error> {
    match text.split_once(' ').zip(position.crossword()) {
        Some(((at, word), crossword)) => crossword.read_dotted(at, word),
        None => position.state().read_move(text),
    }
}

fn read_leftover(text: &str, position: &Position) -> Result<Tiles, Error> {
    position
        .crossword()
        .map_or_else(|| position.parse_rack(text), |state| state.read_leftover(text))
}

/// The way of counting that a sheet shows. A lone gain is a doubled one, even with a slip in it, unless
/// it is just the tiles' value: to take it for a transfer would change the other player's final score.
fn count_shown(sheet: &Sheet, start: &Position) -> LeftoverCount {
    let counts = sheet.events.iter().filter_map(|row| {
        let RowKind::Leftover(tiles) = &row.kind else { return None };
        Some((row.score, start.crossword()?.value_of(&read_leftover(tiles, start).ok()?)))
    });
    match counts.collect::<Vec<_>>()[..] {
        [(gain, value)] if gain > 0 && gain != value => LeftoverCount::Doubled,
        _ => LeftoverCount::Transferred,
    }
}
