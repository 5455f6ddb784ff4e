//! Adding to a record, as the scorer at a table does.

use rand::seq::SliceRandom;

use super::replay::standard;
use crate::crossword::notation::{self, Act};
use crate::crossword::{Action, Ending, Position, Rack, Rules, Tile};
use crate::games::record::{self, Deed, Event, Record};
use crate::random;

/// Fills the racks of a record that ends in this position, from all but the tiles `set_aside`.
pub fn deal(
    position: &Position,
    set_aside: &[Tile],
    rules: &Rules,
    record: &mut Record,
) -> Result<(), String> {
    let (Some(dealer), mut position) = (record.dealer, position.clone()) else { return Ok(()) };
    let [first, second] =
        record.racks.each_ref().map(|racks| rules.tiles.read_rack(record::own(racks), rules.rack));
    position.state.racks = [first?, second?];
    let mut bag = position.unseen(rules);
    set_aside.iter().for_each(|&tile| _ = bag.remove(tile));
    let mut bag: Vec<Tile> = bag.tiles().collect();
    bag.shuffle(&mut random::stream(dealer.seed, record.events.len() as u64));
    for (player, mut rack) in position.state.racks.into_iter().enumerate() {
        rack.extend(
            std::iter::from_fn(|| bag.pop())
                .take(position.state.held[player].saturating_sub(rack.len())),
        );
        record.racks[player] = rules.tiles.write(&rack);
    }
    Ok(())
}

/// Adds a move to a record that ends in this position, with its draw and any final count of tiles.
pub fn enter(
    position: &Position,
    text: &str,
    rules: &Rules,
    record: &mut Record,
) -> Result<(), String> {
    let player = position.state.mover;
    let other = position.state.waiter();
    let turn = notation::read(text, &position.board, rules)?;
    let (action, score) = standard(&turn, position, rules)?;
    if record.dealer.is_some() && matches!(turn.act, Act::Swapped(_)) {
        return Err("name the tiles to exchange".into());
    }
    let theirs = rules.tiles.read_rack(record::own(&record.racks[other]), rules.rack)?;
    // In a line of analysis, the other rack may hold tiles that this move now uses.
    let mut watched = position.clone();
    let next = watched
        .know_racks(position.state.rack(), theirs, rules)
        .and_then(|()| watched.after(&turn, rules));
    let next = match next {
        Ok(next) => next,
        Err(_) => position.after(&turn, rules).inspect(|_| record.racks[other].clear())?,
    };

    let mut totals = position.state.scores;
    let mut add = |record: &mut Record, player: usize, rack: String, deed: Deed, score: i32| {
        totals[player] += score;
        let total = totals[player];
        record.events.push(Event { player, rack, deed, score, total, notes: Vec::new() });
    };
    let rack =
        std::mem::replace(&mut record.racks[player], rules.tiles.write(&next.state.racks[player]));
    add(record, player, rack, Deed::Move(action), score);
    record.racks[other] = record::own(&record.racks[other]).into();
    let exchanged =
        if let Act::Known(Action::Exchange(tiles)) = turn.act { tiles } else { Rack::default() };
    deal(&next, &exchanged, rules, record)?;

    // The game may stall on a turn that draws, and those tiles count too.
    let mut state = next.state;
    let held = rules.tiles.read_rack(&record.racks[player], rules.rack)?;
    if state.over && rules.ending == Ending::Out {
        state.scores[player] -= rules.tiles.total(&held.without(&state.racks[player]));
        state.racks[player] = held;
    }
    let left = state.racks.map(|rack| rules.tiles.write(&rack));
    for (seat, scored) in [(player, score), (other, 0)] {
        match state.scores[seat] - position.state.scores[seat] - scored {
            0 => {}
            gain @ 1.. => {
                add(record, seat, String::new(), Deed::Leftover(left[1 - seat].clone()), gain)
            }
            loss => add(record, seat, left[seat].clone(), Deed::Leftover(left[seat].clone()), loss),
        }
    }
    Ok(())
}
