//! What the engine knows beside its best moves: explanations, the opponent's tiles, and words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::failure::{Failure, plain};
use super::moves::Drawn;
use super::search::time_of;
use super::summary::summary;
use super::{Answer, Desk};
use crate::common::{Limits, Mode, Tiles};
use crate::games::ChallengeRule;
use crate::tools::explain;
use crate::tools::odds::{TileOdds, tile_odds};
use crate::tools::words::{Found, LookUp};

const INFERRING_MS: u32 = 1000;
/// For each of the three searches that weigh a challenge.
const WEIGHING_MS: u32 = 600;
/// Leaves are listed only while they are this likely, and few.
const LEAST_CHANCE: f64 = 0.02;
const MOST_LEAVES: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    /// In a player's words.
    summary: Vec<String>,
    /// With the figures.
    reasons: Vec<String>,
    /// The move that it is compared with.
    other: Option<Drawn>,
    /// The parts of its lead over that, in points, each with its name.
    parts: Vec<(&'static str, f64)>,
    /// By row and column, the share of replies that cover each square.
    heat: Option<Vec<Vec<f64>>>,
    replies: Vec<Reply>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reply {
    #[serde(rename = "move")]
    action: Drawn,
    score: i32,
    share: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inference {
    odds: Vec<TileOdds>,
    /// Each with its chance.
    leaves: Vec<(Tiles, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LookedUp {
    words: Vec<String>,
    unknown: Vec<String>,
    doubtful: Vec<String>,
    definitions: BTreeMap<String, String>,
}

impl Desk {
    pub(super) fn explain(&mut self, action: &str, other: Option<&str>) -> Answer<Explanation> {
        let position = self.session.position()?.clone();
        let read = |text| position.state().read_move(text);
        let (action, other) = (read(action)?, other.map(read).transpose()?);
        // A move on record may not fit the position since a correction.
        let other = other.filter(|other| position.judge(other).is_ok());
        let explanation = self.session.explain(&action, other.as_ref(), &self.request.1)?;
        let own = explanation.moves.first();
        let reply = |own: &explain::Reply| Reply {
            action: Drawn::new(&own.action, &position),
            score: own.score,
            share: own.share,
        };
        Ok(Explanation {
            summary: summary(&explanation),
            reasons: explanation.reasons.iter().map(|reason| plain(reason)).collect(),
            other: explanation.moves.get(1).map(|other| Drawn::new(&other.rated.action, &position)),
            parts: explanation.gap.iter().flat_map(|gap| gap.parts.named()).collect(),
            heat: own.map(|own| own.heat.clone()).filter(|heat| !heat.is_empty()),
            replies: own.iter().flat_map(|own| &own.replies).map(reply).collect(),
        })
    }

    /// What the last player to move probably holds.
    pub(super) fn infer(&mut self) -> Answer<Inference> {
        let position = self.session.position()?.clone();
        let limits =
            Limits { mode: Mode::Infer, lines: Some(0), ..Limits::movetime(time_of(INFERRING_MS)) };
        let all = self.session.search(limits, &self.request.1, |_| {})?.inferred;
        let likely = all.iter().filter(|kept| kept.chance >= LEAST_CHANCE).take(MOST_LEAVES);
        let leaves = likely.map(|kept| (kept.leave.clone(), kept.chance)).collect();
        Ok(Inference { odds: tile_odds(&position, &all), leaves })
    }

    pub(super) fn weigh(&mut self, rule: ChallengeRule) -> Answer<String> {
        let limits = Limits::movetime(time_of(WEIGHING_MS));
        let decision = self.session.weigh(None, Some(rule), &limits, &self.request.1)?;
        Ok(plain(&decision.to_string()))
    }

    pub(super) fn look_up(&mut self, look_up: &str, text: &str) -> Answer<LookedUp> {
        let look_up: LookUp =
            look_up.parse().map_err(|_| Failure::new("there is no such look-up"))?;
        let found = look_up.answer(text, self.session.position()?.lexicon())?;
        let Found { words, unknown, doubtful, definitions, .. } = found;
        Ok(LookedUp { words, unknown: unknown.unwrap_or_default(), doubtful, definitions })
    }
}
