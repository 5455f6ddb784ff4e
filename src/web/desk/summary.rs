//! An explanation as one player would give it to another. Its figures are shown only on request.

use super::failure::plain;
use crate::common::Move;
use crate::tools::explain::{Basis, ExplainedMove, Explanation, Gap, name};
use crate::tools::wording::listed;

/// A part of a gap with fewer points than this is not worth a word.
const LEAST_POINTS: f64 = 2.0;

pub fn summary(explanation: &Explanation) -> Vec<String> {
    let Explanation { moves, better, gap, reasons, basis, .. } = explanation;
    // The first reason then says that there is no other move, or that one is not legal.
    let Some(gap) = gap.as_ref().filter(|_| moves.iter().all(|one| one.rated.is_legal)) else {
        return reasons.iter().take(1).map(|reason| plain(reason)).collect();
    };
    let sign = if *better == 0 { 1.0 } else { -1.0 };
    let pair @ [better, worse] = [&moves[*better], &moves[1 - better]];
    let mut said = vec![verdict(pair, gap, sign, *basis)];
    said.extend(merits(pair, gap, sign, explanation.worlds > 1));
    said.extend([worse, better].into_iter().find_map(|one| {
        let spot = one.hot_spot.as_ref()?;
        let verb = if spot.is_opened { "opens" } else { "does not block" };
        let place = if spot.from == spot.to { String::new() } else { format!(" to {}", spot.to) };
        Some(format!("{} {verb} {}{place}, where a big reply can go", name(one), spot.from))
    }));
    said.iter().map(|sentence| plain(sentence)).collect()
}

/// `sign` turns the gap's figures into the better move's lead.
fn verdict(pair: [&ExplainedMove; 2], gap: &Gap, sign: f64, basis: Basis) -> String {
    let [better, worse] = pair.map(name);
    let (points, games) = (sign * gap.equity, (100.0 * sign * gap.chance.unwrap_or(0.0)).round());
    let wins = match games {
        ..1.0 => String::new(),
        1.0 => ", and should win about one more game in a hundred".into(),
        _ => format!(", and should win about {games} more games in a hundred"),
    };
    match basis {
        Basis::Proven if !wins.is_empty() && points < 0.5 => {
            format!("with best play, {better} wins more often than {worse}")
        }
        Basis::Proven if points < 0.5 => {
            format!("with best play, {better} and {worse} end the same")
        }
        Basis::Proven => format!("with best play, {better} is {points:.0} better than {worse}"),
        _ if !gap.is_clear => format!("{better} and {worse} are too close to call"),
        Basis::Sampled => format!("{better} looks better than {worse}{wins}"),
        _ => format!("as far as Cazique has looked, {better} seems better than {worse}"),
    }
}

/// What each of the two moves has over the other, the better one's first.
fn merits(pair: [&ExplainedMove; 2], gap: &Gap, sign: f64, is_sampled: bool) -> Vec<String> {
    let [better, worse] = pair;
    let of = |(one, other, sign): (&ExplainedMove, &ExplainedMove, f64)| {
        let leads = |part: f64| sign * part >= LEAST_POINTS;
        let more = one.rated.score - other.rated.score;
        let leave = match &one.rated.leave {
            leave if leave.is_empty() => "draws a fresh rack".into(),
            leave => format!("keeps better tiles ({leave})"),
        };
        let merits = [
            (more > 0).then(|| format!("scores {more} more")),
            (leads(gap.parts.leave) && one.rated.action != Move::Pass).then_some(leave),
            leads(gap.parts.opponent).then(|| "gives away less in reply".into()),
            (is_sampled && leads(gap.parts.next)).then(|| "sets up a better next turn".into()),
        ];
        let merits: Vec<String> = merits.into_iter().flatten().collect();
        (!merits.is_empty()).then(|| format!("{} {}", name(one), listed(&merits, "and")))
    };
    [(better, worse, sign), (worse, better, -sign)].into_iter().filter_map(of).collect()
}
