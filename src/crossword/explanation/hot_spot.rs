//! The part of the board where one move allows more high scores than another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Tried;
use crate::bits;
use crate::crossword::{Board, Lane, Play, Rules, scoring};

/// The scores that may count as high.
const HIGH_SCORES: [i32; 5] = [30, 40, 50, 70, 100];
/// A spot is named only if it is used in this much more of the worlds, and by this many standard
/// errors. That is more than is usual, since it is the best of many lanes and scores.
const LEAST_EXCESS: f64 = 0.03;
const LEAST_SIGMAS: f64 = 3.5;
/// The spot's ends are squares that at least one in so many of its plays cover.
const USUAL: usize = 4;

/// A run of squares where the reply to one move scores highly more often than that to the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HotSpot {
    /// The name of its first square, such as `O1`.
    pub from: String,
    /// The name of its last square, in the same row or column.
    pub to: String,
    /// The least score that is counted.
    pub score: i32,
    /// The share of worlds in which the reply runs along it, and scores so much.
    pub share: f64,
    /// That share after the other move.
    pub other_share: f64,
    /// Whether the move creates most of those plays. Otherwise it only fails to block them.
    #[serde(rename = "opened")]
    pub is_opened: bool,
}

/// A reply that is a play, with the places that it covers in its lane.
struct Reply {
    play: Play,
    places: u32,
    score: i32,
}

fn by_lane(tried: &Tried) -> BTreeMap<Lane, Vec<Reply>> {
    let mut lanes = BTreeMap::<Lane, Vec<Reply>>::new();
    for (&play, score) in tried.replies().filter_map(|one| Some((one.action.play()?, one.score))) {
        let places = tried.board.places(&play);
        lanes.entry(play.lane).or_default().push(Reply { play, places, score });
    }
    lanes
}

/// The first and the last place that these replies usually cover.
fn span(replies: &[&Reply]) -> Option<(usize, usize)> {
    let covering = |place: usize| replies.iter().filter(|one| one.places >> place & 1 == 1).count();
    let covered = replies.iter().fold(0u32, |all, reply| all | reply.places);
    let usual = bits::ones(covered).filter(|&place| USUAL * covering(place) >= replies.len());
    let usual: Vec<usize> = usual.collect();
    Some((*usual.first()?, *usual.last()?))
}

/// The spot that costs `tried` the most against `other`, if any stands out.
pub(super) fn find(tried: &Tried, other: &Tried, before: &Board, rules: &Rules) -> Option<HotSpot> {
    let (own, others) = (by_lane(tried), by_lane(other));
    let weigh = |(&lane, replies): (&Lane, &Vec<Reply>), score: i32| {
        let mut high: Vec<&Reply> = replies.iter().filter(|reply| reply.score >= score).collect();
        let (first, last) = span(&high)?;
        let spot = u32::MAX >> (31 - last) & u32::MAX << first;
        let is_counted = |reply: &&Reply| reply.score >= score && reply.places & spot != 0;
        high.retain(is_counted);
        let rival = others.get(&lane).into_iter().flatten().filter(is_counted).count();
        let excess = high.len().checked_sub(rival)?;
        let is_clear = excess as f64 >= LEAST_SIGMAS * ((high.len() + rival) as f64).sqrt();
        let was_there = |Reply { play, places, score }: &Reply| {
            before.places(play) == *places && scoring::score(before, play, rules) == *score
        };
        let found = || HotSpot {
            from: lane.square(first).to_string(),
            to: lane.square(last).to_string(),
            score,
            share: tried.share(high.len()),
            other_share: other.share(rival),
            is_opened: before.is_empty()
                || 2 * high.iter().filter(|reply| was_there(reply)).count() < high.len(),
        };
        (is_clear && tried.share(excess) >= LEAST_EXCESS).then(|| (excess as i32 * score, found()))
    };
    let spots = own.iter().flat_map(|lane| HIGH_SCORES.map(|score| weigh(lane, score))).flatten();
    spots.max_by_key(|(cost, _)| *cost).map(|(_, spot)| spot)
}
