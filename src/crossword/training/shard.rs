//! A shard: some self-play games as the network's inputs and labels. Its seed and its number settle
//! every byte of it.

use std::io::{self, Write};

use rand::RngExt;

use super::Batch;
use super::labels::{self, LABELS, Label};
use crate::crossword::appraisal::{self, Appraisal, Encoder};
use crate::crossword::eval::Stage;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::{self, Inputs, PLANES};
use crate::crossword::{GameConfig, Rack, ScoredMove, SelfPlayer, State};
use crate::random::{self, Rng};
use crate::search::share;

const MAGIC: &[u8; 8] = b"CZSHARDS";
/// How many moves of a position are labelled. An endgame has one world, so it can have more.
const MOVES: usize = 8;
const ENDGAME_MOVES: usize = 24;
/// The moves are the best ones after each has had about this many points of luck.
const LUCK: f64 = 3.5;

/// Whom the learner plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Greedy,
    Itself,
}

/// The network's inputs for some moves in one position.
struct NetInput {
    /// Each different lane once, by square and plane.
    lanes: Vec<u8>,
    /// For each move, where among those its rows and columns are, and its features.
    lanes_of: Vec<u16>,
    features: Vec<f32>,
}

impl NetInput {
    fn new(generator: &mut MoveGenerator, state: &State, moves: &[ScoredMove]) -> Self {
        let mut encoder = Encoder::new(generator, state, state.rack(), Inputs::LATEST);
        moves.iter().for_each(|choice| encoder.encode_move(generator, state, choice));
        let lanes = encoder.lanes.planes().into();
        Self { lanes, lanes_of: encoder.numbers, features: encoder.rows }
    }
}

pub struct Shard {
    header: Vec<u8>,
    /// The squares in a lane.
    size: usize,
    positions: Vec<(NetInput, Vec<Label>)>,
}

impl Shard {
    pub fn play(
        config: &GameConfig,
        opponent: Opponent,
        number: u64,
        Batch { deals, seed, threads }: Batch,
    ) -> Self {
        let games = share(&mut vec![SelfPlayer::new(config); threads], 0..deals, |player, game| {
            let greedy_seat = (opponent == Opponent::Greedy).then_some(game % 2);
            play_game(
                player,
                greedy_seat,
                &mut random::stream(random::mix(seed) ^ number, game as u64),
            )
        });
        let positions: Vec<_> = games.into_iter().flatten().collect();
        let features = Inputs::LATEST.feature_count(&config.rules);
        let mut header = [
            &MAGIC[..],
            &Inputs::LATEST.version().to_le_bytes(),
            &net::fingerprint(&config.rules).to_le_bytes(),
        ]
        .concat();
        for count in [config.rules.size, PLANES, features, LABELS, positions.len()] {
            header.extend((count as u32).to_le_bytes());
        }
        Self { header, size: config.rules.size, positions }
    }

    pub fn is_start_of_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The header, each position's numbers of lanes and of moves, and then its parts, one kind of
    /// part at a time. All is little-endian.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = self.header.clone();
        let inputs = || self.positions.iter().map(|(input, _)| input);
        let counts = (self.positions.iter())
            .flat_map(|(input, labels)| [input.lanes.len() / (self.size * PLANES), labels.len()]);
        bytes.extend(counts.flat_map(|count| (count as u32).to_le_bytes()));
        bytes.extend(inputs().flat_map(|input| &input.features).flat_map(|x| x.to_le_bytes()));
        bytes.extend(
            self.positions
                .iter()
                .flat_map(|(_, labels)| labels.as_flattened())
                .flat_map(|x| x.to_le_bytes()),
        );
        bytes.extend(inputs().flat_map(|input| &input.lanes_of).flat_map(|x| x.to_le_bytes()));
        inputs().for_each(|input| bytes.extend(&input.lanes));
        out.write_all(&bytes)
    }
}

fn play_game(
    player: &mut SelfPlayer,
    greedy_seat: Option<usize>,
    rng: &mut Rng,
) -> Vec<(NetInput, Vec<Label>)> {
    let mut positions = Vec::new();
    let mut leaves = [Rack::default(); 2];
    player.play_with(rng, |generator, deal, rng| {
        let state = &deal.state;
        let choice = if greedy_seat == Some(state.mover) {
            greedy_move(generator, state)
        } else {
            let contenders = appraisal::contenders(generator, state);
            let ranked =
                appraisal::appraise(generator, state, &contenders, appraisal::MOST_RERANKED);
            let moves = worth_labelling(&ranked, state, generator.config(), rng);
            if !moves.is_empty() {
                let labels = labels::label(generator, state, leaves[state.waiter()], &moves, rng);
                positions.push((NetInput::new(generator, state, &moves), labels));
            }
            ranked[0].choice
        };
        leaves[state.mover] = state.rack().leave(choice.pick);
        choice
    });
    positions
}

fn greedy_move(generator: &mut MoveGenerator, state: &State) -> ScoredMove {
    let exchangeable = state.exchangeable(&generator.config().rules);
    generator.above(state.rack(), Stage::LastTurn, exchangeable, 1, i32::MIN)[0]
}

/// Mostly the best moves, but not those that end the game, whose value is plain.
fn worth_labelling(
    ranked: &[Appraisal],
    state: &State,
    config: &GameConfig,
    rng: &mut Rng,
) -> Vec<ScoredMove> {
    let goes_on = |appraisal: &&Appraisal| {
        let mut next = *state;
        let ScoredMove { action, score, .. } = appraisal.choice;
        next.end_move(&config.rules, &action, score);
        !next.over
    };
    let mut luck = || -LUCK * (-rng.random::<f64>().ln()).ln();
    let mut lucky: Vec<_> =
        ranked.iter().filter(goes_on).map(|a| (a.equity + luck(), a.choice)).collect();
    lucky.sort_by(|a, b| b.0.total_cmp(&a.0));
    lucky
        .into_iter()
        .take(if state.bag == 0 { ENDGAME_MOVES } else { MOVES })
        .map(|(_, choice)| choice)
        .collect()
}
