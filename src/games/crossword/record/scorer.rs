//! Adding to a record, as the scorer at a table does.

use rand::seq::SliceRandom;

use super::replay::standard;
use crate::games::crossword::notation::{self, Act};
use crate::games::crossword::{Move, Position, Rack, Rules, Tile};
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
    let mut position = position.clone();
    let turn = notation::read(text, &position.board, rules)?;
    let (action, score) = standard(&turn, &position, rules)?;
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

    let totals = &mut position.state.scores;
    let mut add = |player: usize, rack: String, deed: Deed, score: i32| {
        totals[player] += score;
        record.events.push(Event {
            player,
            rack,
            deed,
            score,
            total: totals[player],
            notes: Vec::new(),
        });
        totals[player]
    };
    let mut scores = [add(player, record.racks[player].clone(), Deed::Move(action), score), 0];
    scores[1] = watched.state.scores[other];
    let left = next.state.racks.map(|rack| rules.tiles.write(&rack));
    for (seat, total) in [player, other].into_iter().zip(scores) {
        match next.state.scores[seat] - total {
            0 => {}
            gain @ 1.. => {
                _ = add(seat, String::new(), Deed::Leftover(left[1 - seat].clone()), gain)
            }
            loss => _ = add(seat, left[seat].clone(), Deed::Leftover(left[seat].clone()), loss),
        }
    }
    record.racks[player] = left[player].clone();
    record.racks[other] = record::own(&record.racks[other]).into();
    let exchanged =
        if let Act::Known(Move::Exchange(tiles)) = turn.act { tiles } else { Rack::default() };
    deal(&next, &exchanged, rules, record)
}
