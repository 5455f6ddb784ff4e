//! The commands that search: `go`, `explain`, `weigh` and `game grade`.

use super::client::Client;
use super::limits::{GoCommand, is_keyword, read_go, read_limits};
use super::line::{read_count, split_rule};
use super::lookups::in_move;
use super::reply;
use super::watch::Watch;
use crate::common::{Analysis, Move};
use crate::engine::Go;
use crate::error::Error;
use crate::files::split_word;
use crate::games::Options;
use crate::session::Session;
use crate::tools::review::{self, Grades, ReviewOptions};

/// Reports as it goes, and returns its `bestmove`.
pub fn go(session: &mut Session, text: &str, client: &Client) -> Result<String, Error> {
    let GoCommand { go, ponders, continues, unknown } = read_go(text)?;
    let position = session.position_to_search()?;
    let mut limits = go.limits(&position)?;
    if continues {
        let refusal = || refusal!(NoPosition, "this position has had no search to continue");
        limits = session.shown()?.last.as_ref().ok_or_else(refusal)?.continued(limits);
    }
    let engine = &mut session.engine;
    let (family, is_single_line) = (position.family(), engine.lines(&limits) == 1);
    let is_weak = engine.resources.options.strength < Options::FULL_STRENGTH;
    let watch = Watch::new(client, &mut limits, &position, ponders, is_weak);

    let analysis = watch.during(|stop| {
        let mut report = |analysis: &Analysis| match analysis.progress {
            Some(progress) => {
                watch.report(progress, reply::standing(analysis, family, is_single_line))
            }
            None => {
                let ignored = unknown.iter().map(String::as_str).chain(analysis.ignored.clone());
                client.output.hold(&reply::provenance(&analysis.provenance));
                ignored
                    .for_each(|name| client.output.hold(&reply::note(&format!("ignored {name}"))));
                client.begin_search(position.clone(), watch.is_endless());
                client.output.send(&[]);
            }
        };
        let analysis = engine.search(&position, &limits, stop, &mut report)?;
        watch.conclude(reply::conclusion(&analysis));
        Ok::<_, Error>(analysis)
    })?;
    let best = analysis.best.as_ref().map_or("none".into(), Move::to_string);
    session.shown()?.remember(analysis);
    Ok(format!("bestmove {best}"))
}

pub fn weigh(session: &mut Session, text: &str, client: &Client) -> Result<String, Error> {
    let (subject, rest) = split_word(text);
    ensure!(!subject.is_empty(), BadMove, "weigh needs challenge or a move, as in weigh 8G.QUIZ");
    let ((rule, limits), position) = (split_rule(rest), session.position_to_search()?);
    let read = || position.state().read_move(subject).map_err(|error| in_move(error, subject));
    let risk = (!subject.eq_ignore_ascii_case("challenge")).then(read).transpose()?;
    let limits = read_limits(limits)?.limits(&position)?;
    client.begin_search(position, false);
    let decision = session.weigh(risk.as_ref(), rule, &limits, &client.signals.bounded)?;
    let mut fields = serde_json::json!(decision);
    fields["advice"] = decision.to_string().into();
    Ok(reply::json("decision", &fields))
}

pub fn explain(session: &mut Session, text: &str, client: &Client) -> Result<String, Error> {
    let is_move = |word: &str| !word.is_empty() && !is_keyword(word);
    let (action, rest) = split_word(text);
    ensure!(is_move(action), BadMove, "explain needs a move, as in explain 8G.QUIZ");
    let (other, go) = match split_word(rest) {
        (other, limits) if is_move(other) => (Some(other), read_limits(limits)?),
        _ => (None, read_limits(rest)?),
    };
    let in_view = session.position_to_search()?;
    let (action, position) = in_view.read_asked(action).map_err(|error| in_move(error, action))?;
    let read = |text| position.read_asked(text).map_err(|error| in_move(error, text));
    let other = other.map(read).transpose()?.map(|(other, _)| other);
    let (limits, stop) = (go.limits(&position)?, &client.signals.bounded);
    client.begin_search(in_view, false);
    let found =
        session.engine.explain_with(&position, &action, other.as_ref(), None, &limits, stop);
    Ok(reply::json("explain", &found?))
}

pub fn grade(session: &mut Session, text: &str, client: &Client) -> Result<String, Error> {
    let (turn, limits) = split_word(text);
    let (turn, go) = (read_count("turn", turn)?, read_limits(limits)?);
    let (game, engine) = (session.game()?.clone(), &mut session.engine);
    let missing = || refusal!(BadPosition, "the game has no turn {turn}");
    let mut limits = go.limits(&game.positions().nth(turn - 1).ok_or_else(missing)?)?;
    limits.movetime = limits.movetime.or((go == Go::default()).then_some(review::TURN_TIME));
    limits.threads = limits.threads.or(Some(engine.resources.options.threads));
    let stop = if limits.infinite { &client.signals.endless } else { &client.signals.bounded };
    client.begin_search(game.position().clone(), limits.infinite && !stop.is_stopped());
    let options = ReviewOptions { limits, turn: Some(turn), ..ReviewOptions::default() };
    let review = engine.review_with(&game, &options, &mut Grades::default(), stop, |_| {});
    Ok(reply::json("grade", review.turns.first().ok_or_else(missing)?))
}
