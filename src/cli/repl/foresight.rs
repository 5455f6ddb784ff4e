//! What a search knows beside its ranking: the draws of a pre-endgame, an endgame's line, and the
//! opponent's likely tiles.

use itertools::Itertools;

use super::prompt::{Outcome, Repl, say, usage};
use crate::cli::output::Failure;
use crate::cli::{draw, interrupt};
use crate::common::{Candidate, Draws, Limits, Mode, Move, Tiles};
use crate::error::ErrorKind;
use crate::session::Edit;
use crate::tools::odds::{TileOdds, tile_odds};

const LEAVES_SHOWN: usize = 10;
const TILES_ACROSS: usize = 3;

/// A move's draws by their result, if it has them. Each list stops after `most`.
pub fn draws(found: &Candidate, most: usize) -> Option<String> {
    let Draws { wins, ties, losses } = found.draws.as_ref()?;
    let list = |(verb, draws): (&str, &Vec<Tiles>)| {
        let more = (draws.len() > most).then(|| format!("and {} more", draws.len() - most));
        let words = draws.iter().take(most).map(Tiles::to_string).chain(more);
        let lines = draw::wrapped([verb.into()].into_iter().chain(words), 78);
        (!draws.is_empty()).then(|| format!("\n  {}", lines.join("\n  ")))
    };
    let lists = [("wins with", wins), ("ties with", ties), ("loses with", losses)];
    let is_long = lists.iter().flat_map(|list| list.1).any(|draw| draw.len() > 1);
    let order = if is_long { ", in the order of drawing" } else { "" };
    let lists: String = lists.into_iter().filter_map(list).collect();
    Some(format!("{}, by what the bag holds{order}:{lists}", draw::spoken(&found.action)))
}

fn odds_table(odds: &[TileOdds]) -> String {
    let cells = |one: &TileOdds| {
        let [chance, usual] = [one.chance, one.usual].map(|share| format!("{:.0}%", 100.0 * share));
        [one.tile.clone(), chance, usual, String::new()]
    };
    let height = odds.len().div_ceil(TILES_ACROSS);
    let row = |at: usize| odds.iter().skip(at).step_by(height).flat_map(cells).collect();
    let heading = ["Tile", ">Holds", ">Usually", "  "].repeat(odds.len().div_ceil(height.max(1)));
    draw::table(&heading, (0..height).map(row))
}

impl Repl {
    /// A row of the last analysis, by default the first. If there is no analysis, one is made.
    fn analysed_row(&mut self, command: &str, row: &str) -> Result<Candidate, Failure> {
        let rank = if row.is_empty() { 1 } else { row.parse().map_err(|_| usage(command))? };
        if self.open()?.shown()?.last_with_lookahead.is_none() {
            self.analyse(if command == "draws" { "peg movetime 10000" } else { "" })?;
        }
        let shown = self.session.shown()?.last_with_lookahead.clone();
        let mut rows = shown.into_iter().flat_map(|analysis| analysis.candidates);
        let missing = || refusal!(BadMove, "the analysis has no row {rank}");
        Ok(rows.find(|found| found.rank == rank).ok_or_else(missing)?)
    }

    pub(super) fn show_draws(&mut self, row: &str) -> Outcome {
        let refusal = || {
            refusal!(
                Unsupported,
                "only a pre-endgame, with 1 to 7 tiles in the bag, has its draws listed"
            )
        };
        if !(1..=7).contains(&self.position()?.view().bag) {
            return Err(refusal().into());
        }
        let listed = draws(&self.analysed_row("draws", row)?, usize::MAX).ok_or_else(refusal)?;
        let analysis = &self.session.shown()?.last_with_lookahead;
        let is_proven = analysis.as_ref().is_some_and(|analysis| analysis.is_proven);
        say(listed + if is_proven { "" } else { "\nThese results are unproven." })
    }

    pub(super) fn follow_line(&mut self, row: &str) -> Outcome {
        let position = self.position()?;
        if position.crossword().is_some() && position.view().bag > 0 {
            bail!(
                Unsupported,
                "a line can be followed only once the bag is empty; `why` shows likely replies"
            );
        }
        let Candidate { action, line, .. } = self.analysed_row("line", row)?;
        let moves = [vec![action], line].concat();
        let turn = Some(self.session.game()?.turn());
        self.session.edit(Edit::Explore { moves: moves.iter().map(Move::to_string).collect() })?;
        self.session.edit(Edit::GoTo { turn })?;
        self.answer_and_draw()?;
        let moves = moves.iter().map(draw::spoken).join(", ");
        let back =
            if self.session.game()?.is_in_variation() { ", and `back` leaves it" } else { "" };
        say(format!("{moves}\n`next` and `prev` step through it, another move branches{back}."))
    }

    pub(super) fn infer(&mut self) -> Outcome {
        let position = self.position_to_search()?;
        let limits = Limits { lines: Some(0), ..Limits::mode(Mode::Infer) };
        let leaves = match self.session.search(limits, &interrupt::stop(), |_| {}) {
            Err(error) if error.kind() == ErrorKind::NoPosition => {
                bail!(NoPosition, "there is no last move to infer from")
            }
            analysis => analysis?.inferred,
        };
        if leaves.iter().all(|kept| kept.leave.is_empty()) {
            return say("The opponent kept no tile, so their rack is a random one.");
        }
        let likeliest = leaves.iter().take(LEAVES_SHOWN);
        let likeliest =
            likeliest.map(|kept| vec![kept.leave.to_string(), draw::percent(Some(kept.chance))]);
        say(format!(
            "{}\n\nThe chance that the opponent now holds a tile, beside that for a random rack:\n{}",
            draw::table(&["They kept", ">Chance"], likeliest),
            odds_table(&tile_odds(&position, &leaves))
        ))
    }
}
