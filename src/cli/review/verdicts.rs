//! What a review says of a turn and of a game, in every format.

use serde::Serialize;

use crate::cli::draw;
use crate::tools::review::{MissedChallenge, Review, Turn, is_costly};
use crate::tools::wording;

/// A kind of mistake, a stage of the game or a result, in words.
pub fn label(name: &impl Serialize) -> String {
    let name = serde_json::to_string(name).unwrap_or_default();
    name.trim_matches('"').replace("missed-", "missed ").replace("wrong-", "wrong ")
}

/// What the better move is, where a turn is a mistake or may be one.
pub fn loss(turn: &Turn) -> Option<String> {
    let grade = turn.grade.as_ref().filter(|grade| grade.chance_lost + grade.equity_lost > 0.0)?;
    let is_doubted = grade.is_unproven && is_costly((grade.chance_lost, grade.equity_lost));
    let kinds: Vec<String> =
        grade.mistake.iter().map(label).chain(is_doubted.then(|| "unproven".into())).collect();
    let (better, verb) =
        (draw::spoken(&grade.best.action), if grade.is_unproven { "may be" } else { "is" });
    let lost = grade.played.rating.chance.map(|_| draw::percent(Some(grade.chance_lost)) + " and ");
    let (lost, equity) = (lost.unwrap_or_default(), grade.equity_lost);
    (!kinds.is_empty()).then(|| {
        format!("{better} {verb} better by {lost}{equity:.1} of equity ({})", kinds.join(", "))
    })
}

/// What a turn's grade says, in a sentence, which may be empty.
pub fn comment(turn: &Turn, review: &Review) -> String {
    let grade = turn.grade.as_ref();
    let chance = grade.and_then(|grade| grade.played.rating.chance);
    let doubt = if grade.is_some_and(|grade| grade.is_unproven) { " (unproven)" } else { "" };
    let has_stood = !turn.phonies.is_empty() && !turn.is_withdrawn;
    let unknown = wording::unknown(&turn.phonies, review.lexicon());
    let missed = review.missed_challenges.iter().find(|missed| missed.turn == turn.turn);
    let parts = [
        chance.map(|chance| format!("wins {}{doubt}", draw::percent(Some(chance)))),
        loss(turn).or(turn.is_lost.then(|| "a wrong challenge".into())),
        has_stood.then(|| format!("a phony that stood: {unknown}")),
        missed.map(|missed| format!("a missed challenge by {}", review.game.called(missed.player))),
        turn.ungraded.as_ref().map(|why| format!("ungraded; {why}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// What is said of a game as a whole: the challenges that were missed, and the luck of the draws.
pub fn remarks(review: &Review) -> Vec<String> {
    let (players, end) = (review.game.players(), review.game.position());
    let missed = |MissedChallenge { turn, player, action, words, score }: &MissedChallenge| {
        let (player, action) = (review.game.called(*player), draw::spoken(action));
        let unknown = wording::unknown(words, review.lexicon());
        format!(
            "A missed challenge by {player}: the phony {action} stood for {score} on turn {turn}, though {unknown}."
        )
    };
    // Until the end, a player's luck could give away what they hold.
    let luck = players.iter().zip(&review.luck).filter(|_| end.is_over());
    let luck =
        luck.filter_map(|(player, luck)| Some(format!("{:+.0} to {}", (*luck)?, player.called())));
    let luck = wording::listed(&luck.collect::<Vec<_>>(), "and");
    let luck =
        (!luck.is_empty()).then(|| format!("Against average draws, the tiles were worth {luck}."));
    review.missed_challenges.iter().map(missed).chain(luck).collect()
}
