//! `why`.

use itertools::Itertools;

use super::prompt::{Outcome, Repl, say, usage};
use crate::cli::output::Failure;
use crate::cli::{draw, explanation, interrupt};
use crate::common::{Limits, Mode, Move};
use crate::error::Error;
use crate::tools::explain::{Basis, ExplainedMove, Explanation};

/// Where the first move stands. The second is the best, unless it `is_named`.
fn verdict(explanation: &Explanation, is_named: bool) -> Option<String> {
    let Explanation { moves, better, gap, basis, .. } = explanation;
    let it = if *basis == Basis::Static { "It" } else { "With lookahead it" };
    let ([own, other], gap) = (<&[ExplainedMove; 2]>::try_from(&moves[..]).ok()?, gap.as_ref()?);
    let (rating, rival) = (&own.rated.rating, draw::spoken(&other.rated.action));
    let chance = gap.chance.filter(|&chance| chance < 0.0);
    let chance =
        chance.map(|chance| format!("{} of the chance to win", draw::percent(Some(-chance))));
    let equity = (gap.equity < 0.0).then(|| format!("{:.1} of equity", -gap.equity));
    let loss = chance.into_iter().chain(equity).join(" and ");
    let loss = format!("{} against {rival}", if loss.is_empty() { "nothing" } else { &loss });
    Some(match (own.rank, *better == 0) {
        (_, true) if !own.rated.is_legal => format!("If it stood, it would be ahead of {rival}."),
        (_, false) if !own.rated.is_legal => format!("If it stood, it would give up {loss}."),
        (Some(1), _) if !is_named => {
            let chance =
                rating.chance.map(|_| format!("{} to win and ", draw::percent(rating.chance)));
            let (chance, equity) = (chance.unwrap_or_default(), rating.equity);
            format!("{it} is the best move, with {chance}an equity of {equity:+.1}.")
        }
        (Some(rank), true) => format!("{it} ranks {rank}, ahead of {rival}."),
        (Some(rank), false) => format!("{it} ranks {rank}, and gives up {loss}."),
        (None, true) => format!("{it} is ahead of {rival}."),
        (None, false) => format!("{it} gives up {loss}."),
    })
}

impl Repl {
    /// The moves of `MOVE vs MOVE`. With no first move given, it is that of the game at this turn,
    /// or else the best of the last analysis.
    fn read_rivals(&mut self, text: &str) -> Result<Option<(Move, Option<Move>)>, Failure> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_between = |word: &&str| word.eq_ignore_ascii_case("vs");
        let sides: Vec<String> = words.split(is_between).map(|side| side.join(" ")).collect();
        let action = match &sides[..] {
            [_, other] if other.is_empty() => return Err(usage("why")),
            [_, _, _, ..] => return Err(usage("why")),
            [own, ..] if !own.is_empty() => self.read_move(own)?,
            _ => {
                let game = self.open()?.game()?;
                let recorded =
                    game.events_of(game.turn()).find_map(|event| event.action().cloned());
                let shown = self.session.shown()?.last_with_lookahead.as_ref();
                let best = shown.and_then(|analysis| analysis.best.clone());
                Some(recorded.or(best).ok_or_else(|| usage("why"))?)
            }
        };
        let Some(action) = action else { return Ok(None) };
        let Some(other) = sides.get(1) else { return Ok(Some((action, None))) };
        Ok(self.read_move(other)?.map(|other| (action, Some(other))))
    }

    pub(super) fn explain(&mut self, text: &str) -> Outcome {
        let Some((action, other)) = self.read_rivals(text)? else { return Ok(()) };
        let (position, stop) = (self.position_to_search()?, interrupt::stop());
        let ruling = position.judge(&action).map_err(Error::from)?;
        say(draw::breakdown(&ruling.scoring))?;
        if let Some((leave, worth)) = position.leave(&action).filter(|(leave, _)| !leave.is_empty())
        {
            say(format!("It keeps {leave}, worth {worth:+.1}."))?;
        }
        // Beside a table that is on show, a second rank would only confuse.
        if self.session.shown()?.last_with_lookahead.is_none() {
            let listing = Limits { lines: Some(0), ..Limits::mode(Mode::Gen) };
            let all = self.session.search(listing, &stop, |_| {})?;
            if let Some(found) = all.candidate(&ruling.action) {
                let (rank, count) = (found.rank, all.candidates.len());
                say(format!("Without lookahead it ranks {rank} of {count}."))?;
            }
        }
        let found = self.session.explain(&action, other.as_ref(), &stop)?;
        let verdict = verdict(&found, other.is_some());
        let table = Some(explanation::table(&found, &position));
        let reasons = Some(explanation::reasons(&found));
        let parts = [verdict, explanation::heat_maps(&found, &position), table, reasons];
        say(parts.into_iter().flatten().join("\n\n"))
    }
}
