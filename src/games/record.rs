//! A recorded game of any kind, and its file.

use serde::{Deserialize, Serialize};

use super::Situation;
use crate::files;

const VERSION: u32 = 1;
/// Far more than any game has, and few enough to replay at once.
pub const MOST_EVENTS: usize = 5000;

/// The position before each move of a record and at its end, or else the number of the first event
/// that cannot be, from 0, and why.
pub type Replay<P = Box<dyn Situation>> = Result<Vec<P>, (usize, String)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// These three are values of the options `Game`, `LetterDistribution` and `Lexicon`.
    pub game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lexicon: Option<String>,
    /// The first position, unless it is an empty board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    pub players: [Player; 2],
    /// The lines of a GCG file that say nothing about the play, such as its title.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    pub events: Vec<Event>,
    /// What each player holds after the last event, as the command `rack` has it.
    pub racks: [String; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<usize>,
    /// Present if the engine deals the tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealer: Option<Dealer>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// One word.
    pub nickname: String,
    pub name: String,
}

impl Player {
    /// Stands in for a player who has no name.
    pub fn of_seat(seat: usize) -> Self {
        Self { nickname: format!("player{}", seat + 1), name: format!("Player {}", seat + 1) }
    }

    /// The name, or else the nickname.
    pub fn called(&self) -> &str {
        if self.name.is_empty() { &self.nickname } else { &self.name }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dealer {
    pub seed: u64,
    /// The seat that the engine plays, if any.
    pub computer: Option<usize>,
    pub strength: u8,
    pub challenge_rule: ChallengeRule,
}

/// What it costs to challenge a good word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeRule {
    /// A bad word is refused, so there is nothing to challenge.
    Void,
    Single,
    /// The challenger's turn.
    Double,
    /// The game, for whoever was wrong.
    Triple,
    FivePoint,
    TenPoint,
}

impl ChallengeRule {
    pub const ALL: [Self; 6] =
        [Self::Void, Self::Single, Self::Double, Self::Triple, Self::FivePoint, Self::TenPoint];
    pub const NAMES: [&str; 6] = ["void", "single", "double", "triple", "five_point", "ten_point"];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub player: usize,
    /// As the command `rack` has it; empty if unknown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rack: String,
    pub deed: Deed,
    pub score: i32,
    /// The player's, after this.
    pub total: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Move(String),
    /// The play before this is challenged off.
    Withdrawn,
    /// The play before this stands, and earns points for having been challenged.
    Bonus,
    /// These tiles are counted at the end of the game.
    Leftover(String),
    /// A penalty for overtime.
    Time,
}

impl Event {
    pub fn action(&self) -> Option<&str> {
        if let Deed::Move(action) = &self.deed { Some(action) } else { None }
    }

    /// The player's own tiles.
    pub fn own_rack(&self) -> &str {
        own(&self.rack)
    }
}

/// The first of `MINE/THEIRS`.
pub fn own(racks: &str) -> &str {
    racks.split('/').next().unwrap_or_default()
}

#[derive(Serialize)]
struct RecordFile<'a> {
    version: u32,
    #[serde(flatten)]
    record: &'a Record,
}

impl Record {
    /// Each move, with its place among the events.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (usize, &Event)> {
        self.events.iter().enumerate().filter(|(_, event)| event.action().is_some())
    }

    /// How many moves the seats that are `wanted` have made.
    pub fn count_moves(&self, wanted: impl Fn(usize) -> bool) -> usize {
        self.moves().filter(|(_, event)| wanted(event.player)).count()
    }

    /// The seat that the engine plays, if any.
    pub fn computer(&self) -> Option<usize> {
        self.dealer?.computer
    }

    pub fn is_withdrawn(&self, event: usize) -> bool {
        self.events.get(event + 1).is_some_and(|next| next.deed == Deed::Withdrawn)
    }

    /// Cuts the game back to before the move with this number, from 0.
    pub fn truncate(&mut self, turn: usize) {
        let first = self.moves().nth(turn).map_or(self.events.len(), |(at, _)| at);
        for event in self.events.drain(first..).rev().filter(|event| event.action().is_some()) {
            self.racks[event.player] = event.rack;
        }
        self.resigned = None;
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&RecordFile { version: VERSION, record: self })
            .unwrap_or_default()
            + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let record: Self = files::parse_json(text, VERSION)?;
        let computer = record.computer();
        let players = record.events.iter().map(|event| event.player);
        match players.chain(record.resigned).chain(computer).find(|&player| player > 1) {
            _ if record.game.is_empty() => Err("it names no game".into()),
            _ if record.events.len() > MOST_EVENTS => {
                Err(format!("more than the limit of {MOST_EVENTS} events"))
            }
            Some(player) => Err(format!("a player is {player}, not 0 or 1")),
            None => Ok(record),
        }
    }
}

/// Replays a game in which every event is a move, and at most one player has a rack.
pub fn replay_plainly<S: Situation + Clone + 'static>(start: &S, record: &Record) -> Replay {
    let mut situation = start.clone();
    let mut seen = Vec::<Box<dyn Situation>>::new();
    let hold = |situation: &mut S, rack: &str| {
        if rack.is_empty() { Ok(()) } else { situation.set_racks(rack) }
    };
    for (at, event) in record.events.iter().enumerate() {
        let refuse = |problem: String| (at, problem);
        let action = event.action().filter(|_| event.player == situation.standing().mover);
        let action =
            action.ok_or_else(|| refuse("it is not a move by the player on turn".into()))?;
        hold(&mut situation, &event.rack).map_err(refuse)?;
        seen.push(Box::new(situation.clone()));
        situation.play(action).map_err(refuse)?;
    }
    hold(&mut situation, &record.racks[0]).map_err(|problem| (record.events.len(), problem))?;
    seen.push(Box::new(situation));
    Ok(seen)
}

/// Adds a move to the record of such a game.
pub fn enter_plainly<S: Situation>(
    mut situation: S,
    action: String,
    rack: impl Fn(&S) -> String,
    record: &mut Record,
) -> Result<(), String> {
    let before = situation.standing();
    let held = rack(&situation);
    situation.play(&action)?;
    let player = before.mover;
    let total = situation.standing().scores[before.mover];
    record.events.push(Event {
        player,
        rack: held,
        deed: Deed::Move(action),
        score: total - before.scores[player],
        total,
        notes: Vec::new(),
    });
    record.racks[0] = rack(&situation);
    Ok(())
}
