//! An explanation in sentences. Each states only figures that the explanation holds, and a
//! difference that is within its error gets none.

use super::gap::{SIGMAS, exceeds};
use super::{Basis, ExplainedMove, Explanation, Gap, Rating};
use crate::common::{Family, Move};
use crate::crossword::Ply;
use crate::games::Position;
use crate::tools::wording::{self, listed, percent, signed, spoken};

/// Fewer points than this are not worth a sentence.
const LEAST_POINTS: f64 = 1.0;
/// The same for the share of worlds with a bingo.
const LEAST_SHARE: f64 = 0.02;
const MOST_DRAWS: usize = 6;
const MOST_OF_A_LINE: usize = 6;

/// The two moves, with the gap in favour of the better.
struct Comparison<'a> {
    better: &'a ExplainedMove,
    worse: &'a ExplainedMove,
    gap: &'a Gap,
    /// Turns the gap's figures into the better move's lead.
    sign: f64,
    explanation: &'a Explanation,
    position: &'a Position,
}

/// A move as the subject of a sentence.
pub fn name(explained: &ExplainedMove) -> String {
    match &explained.rated.action {
        Move::Pass => "passing".into(),
        Move::Exchange(tiles) => format!("exchanging {tiles}"),
        Move::DrawVowel => "drawing a vowel".into(),
        Move::DrawConsonant => "drawing a consonant".into(),
        action => spoken(action),
    }
}

fn sentence(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text + "."
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn reasons(explanation: &Explanation, position: &Position) -> Vec<String> {
    let Explanation { moves, better, gap, .. } = explanation;
    let mut reasons: Vec<String> = moves.iter().filter_map(|one| phony(one, position)).collect();
    let Some(gap) = gap else {
        let only = moves
            .iter()
            .filter(|one| one.rated.is_legal)
            .map(|one| format!("{} is the only legal move", name(one)));
        return reasons.into_iter().chain(only.map(sentence)).collect();
    };
    let sign = if *better == 0 { 1.0 } else { -1.0 };
    let (better, worse) = (&moves[*better], &moves[1 - better]);
    let both = Comparison { better, worse, gap, sign, explanation, position };
    let mut said = vec![both.verdict()];
    said.extend(both.score_and_leave().filter(|_| position.family() == Family::Crossword));
    if explanation.worlds > 1 {
        said.extend([worse, better].into_iter().filter_map(|one| both.losing_draws(one)));
        said.extend(both.replies());
        said.extend(both.hot_spot(worse, better));
        said.extend(both.hot_spot(better, worse));
        said.extend(both.next_turn());
        said.extend(both.later());
    } else {
        said.extend([better, worse].into_iter().filter_map(|one| both.line(one)));
    }
    reasons.extend(said.into_iter().map(sentence));
    reasons
}

fn phony(explained: &ExplainedMove, position: &Position) -> Option<String> {
    let words = position.judge(&explained.rated.action).ok()?.unknown_words;
    let unknown = wording::unknown(&words, position.lexicon().name());
    let said = format!("{} is not legal: {unknown}. It is valued as if it stood.", name(explained));
    (!words.is_empty()).then_some(said)
}

impl Comparison<'_> {
    fn verdict(&self) -> String {
        let Gap { chance_error, equity_error, .. } = *self.gap;
        let (better, worse) = (name(self.better), name(self.worse));
        let chance = self.gap.chance.map(|chance| self.sign * chance);
        let equity = self.sign * self.gap.equity;
        let unit = match self.position.family() {
            Family::Crossword => "points",
            _ => "in equity",
        };
        let points = format!("{:.1} {unit}", equity.abs());
        let by_chance = format!("{} in the chance of winning", percent(chance.map(f64::abs)));
        let is_legal = self.better.rated.is_legal && self.worse.rated.is_legal;
        let condition = match self.explanation.basis {
            _ if !is_legal => "if it stood, ",
            Basis::Static => "without lookahead, ",
            Basis::Unproven if self.position.crossword().is_some() => {
                "unproven, but as far as the search saw, "
            }
            Basis::Unproven => "as far as the search saw, ",
            Basis::Proven => "with best play, ",
            Basis::Sampled => "",
        };
        // The condition speaks of the move that it is followed by.
        let leads = match (self.better.rated.is_legal, self.worse.rated.is_legal) {
            (true, true) => format!("{condition}{better} beats {worse}"),
            (false, _) => format!("{condition}{better} would beat {worse}"),
            (true, false) => format!("even {condition}{worse} would trail {better}"),
        };
        let shows = |chance: f64| chance >= 0.0005 && exceeds(chance, chance_error);
        let (wins_more, wins_less) = (chance.is_some_and(shows), chance.is_some_and(|c| shows(-c)));
        let second_opinion = self.gap.played_out.filter(|_| !exceeds(equity, equity_error));
        match (chance, chance_error.zip(equity_error), second_opinion) {
            _ if wins_more && equity >= 0.05 => format!("{leads} by {by_chance}, and by {points}"),
            _ if wins_more && equity <= -0.05 => {
                format!("{leads} by {by_chance}, at a cost of {points}")
            }
            _ if wins_more => format!("{leads} by {by_chance}"),
            (Some(_), _, Some(second)) => {
                let search = format!("{} and {points}", percent(chance.map(f64::abs)));
                let playouts = format!(
                    "{} playouts put it at {} ± {:.1} points",
                    self.explanation.worlds,
                    signed(self.sign * second.equity),
                    SIGMAS * second.error
                );
                match self.gap.is_clear {
                    true => format!("{leads}. The search's gap of {search} is rough; {playouts}"),
                    false => format!(
                        "{condition}{better} and {worse} are too close to call: the gap of {search} \
                         is within the search's error, and {playouts}"
                    ),
                }
            }
            (Some(_), Some((chance_error, equity_error)), _) if !self.gap.is_clear => format!(
                "{condition}{better} and {worse} are too close to call: the gap of {} and {points} \
                 is within the search's error of {} and {:.1}",
                percent(chance.map(f64::abs)),
                percent(Some(SIGMAS * chance_error)),
                SIGMAS * equity_error
            ),
            _ if equity < 0.05 => format!("{condition}{better} and {worse} are equally good"),
            _ if wins_less => format!("{leads} by {points}, at a cost of {by_chance}"),
            (Some(chance), Some(_), _) if chance.abs() >= 0.0005 => {
                format!("{leads} by {points}; the gap of {by_chance} is within the search's error")
            }
            _ => format!("{leads} by {points}"),
        }
    }

    /// The two moves, with the one that has more of a figure first.
    fn by(&self, figure: impl Fn(&ExplainedMove) -> f64) -> [&ExplainedMove; 2] {
        let (better, worse) = (self.better, self.worse);
        if figure(better) >= figure(worse) { [better, worse] } else { [worse, better] }
    }

    fn score_and_leave(&self) -> Option<String> {
        let [high, low] = self.by(|one| one.rated.score.into());
        let (most, least) = (high.rated.score, low.rated.score);
        let scores = match most - least {
            0 => format!("both score {most}"),
            _ if least == 0 => format!("{} scores {most}", name(high)),
            more => format!("{} scores {more} more ({most} against {least})", name(high)),
        };
        let [good, poor] = self.by(|one| one.leave_value);
        // A whole rack has no value as a leave.
        let has_pass = [good, poor].iter().any(|one| one.rated.action == Move::Pass);
        if has_pass || good.leave_value - poor.leave_value < LEAST_POINTS {
            return Some(scores);
        }
        let leave = |one: &ExplainedMove| match &one.rated.leave {
            leave if leave.is_empty() => "a fresh rack".into(),
            leave => leave.to_string(),
        };
        let subject = match good.rated.action == high.rated.action {
            _ if most == least => format!("and {}", name(good)),
            true => "and".into(),
            false => format!("but {}", name(good)),
        };
        Some(format!(
            "{scores}, {subject} has the better leave: {} is worth {}, against {} for {}",
            leave(good),
            signed(good.leave_value),
            signed(poor.leave_value),
            leave(poor)
        ))
    }

    fn losing_draws(&self, one: &ExplainedMove) -> Option<String> {
        let Rating { losing_draws: draws, chance, .. } = &one.rated.rating;
        let is_told = (1..=MOST_DRAWS).contains(&draws.len()) && *chance > Some(0.1);
        let order = if self.position.view().bag > 1 { ", in that order" } else { "" };
        let bag = listed(draws, "or");
        let doubt =
            if self.explanation.basis == Basis::Proven { "" } else { "; that is not proven" };
        is_told.then(|| {
            format!("{} is likely to lose if the bag holds {bag}{order}{doubt}", name(one))
        })
    }

    /// How one turn differs after the two moves, if it does.
    fn turn(&self, turn: &str, ply: impl Fn(&ExplainedMove) -> Option<&Ply>) -> Option<String> {
        let [more, less] = self.by(|one| ply(one).map_or(0.0, |ply| ply.score));
        let (high, low) = (ply(more)?, ply(less)?);
        let lead = high.score - low.score;
        let scores_differ =
            lead >= LEAST_POINTS && exceeds(lead, Some(high.score_error.hypot(low.score_error)));
        let variance = |share: f64| share * (1.0 - share) / self.explanation.worlds as f64;
        let error = (variance(high.bingo) + variance(low.bingo)).sqrt();
        let more_bingos = (high.bingo - low.bingo).abs();
        let bingos_differ = more_bingos >= LEAST_SHARE && exceeds(more_bingos, Some(error));
        let scores = format!("averages {:.1}, against {:.1}", high.score, low.score);
        let [often, seldom] = [high.bingo, low.bingo].map(whole_percent);
        let bingos = format!("is a bingo in {often} of worlds, against {seldom}");
        let start = format!("after {}, {turn}", name(more));
        match (scores_differ, bingos_differ) {
            (true, true) if high.bingo < low.bingo => {
                Some(format!("{start} {scores}, but {bingos}"))
            }
            (true, true) => Some(format!("{start} {scores}, and {bingos}")),
            (true, false) => Some(format!("{start} {scores}")),
            (false, true) => Some(format!("{start} {bingos}")),
            (false, false) => None,
        }
    }

    fn opponent(&self) -> &'static str {
        if self.position.seats().count() > 2 { "the next player" } else { "the opponent" }
    }

    fn replies(&self) -> Option<String> {
        let mover = self.position.mover();
        let turn = format!("{}'s reply", self.opponent());
        self.turn(&turn, |one| one.plies.first().filter(|ply| ply.player != mover))
    }

    fn next_turn(&self) -> Option<String> {
        self.turn("your next turn", |one| one.next_ply(self.position.mover()))
    }

    fn hot_spot(&self, one: &ExplainedMove, other: &ExplainedMove) -> Option<String> {
        let spot = one.hot_spot.as_ref()?;
        let squares = match (&spot.from, &spot.to) {
            (from, to) if from == to => from.clone(),
            (from, to) => format!("{from} to {to}"),
        };
        let verb = if spot.is_opened {
            format!("opens {squares}")
        } else {
            format!("leaves {squares} open")
        };
        Some(format!(
            "{} {verb}, where {} scores {} or more in {} of worlds, against {} after {}",
            name(one),
            self.opponent(),
            spot.score,
            whole_percent(spot.share),
            whole_percent(spot.other_share),
            name(other)
        ))
    }

    /// What the first turns leave unexplained, if that is much.
    fn later(&self) -> Option<String> {
        let later = self.sign * self.gap.parts.later;
        let is_much = later.abs() >= LEAST_POINTS.max(self.gap.equity.abs() / 3.0);
        let gainer = name(if later > 0.0 { self.better } else { self.worse });
        let is_seen = self.explanation.basis == Basis::Sampled;
        (is_much && is_seen && exceeds(later.abs(), self.gap.equity_error)).then(|| {
            format!(
                "beyond the next turn, the search sees {:.1} more points for {gainer}",
                later.abs()
            )
        })
    }

    fn line(&self, one: &ExplainedMove) -> Option<String> {
        let turn = |(action, ply): (&Move, &Ply)| match ply.score {
            0.0 => spoken(action),
            score => format!("{} for {score}", spoken(action)),
        };
        let turns = one.rated.line.iter().zip(&one.plies);
        let mut turns: Vec<String> = turns.take(MOST_OF_A_LINE).map(turn).collect();
        turns.extend((one.rated.line.len() > MOST_OF_A_LINE).then(|| "so on".into()));
        let is_endgame = self.position.crossword().is_some();
        let ending = match one.rated.rating.equity {
            _ if !is_endgame || self.explanation.basis != Basis::Proven => None,
            0.0 => Some("ties".into()),
            lead if lead > 0.0 => Some(format!("wins by {lead}")),
            lead => Some(format!("loses by {}", -lead)),
        };
        let (name, line) = (name(one), listed(&turns, "and"));
        match (ending, turns.is_empty()) {
            (Some(ending), true) => Some(format!("{name} {ending}")),
            (Some(ending), false) => Some(format!("{name} {ending}, after {line}")),
            (None, false) => Some(format!("{name} is followed by {line}")),
            (None, true) => None,
        }
    }
}
