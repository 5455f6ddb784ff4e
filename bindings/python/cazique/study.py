"""Explanations and reviews, as plain data.

The fields are those of the JSON in `protocol.md` and `docs/study.md`. A move is its notation.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

Mistake = Literal[
    "phony", "wrong-challenge", "missed-bingo", "exchange", "score", "leave", "strategy"
]


@dataclass(frozen=True, slots=True, kw_only=True)
class RatedMove:
    move: str
    legal: bool
    score: int
    leave: str
    chance: float | None
    equity: float
    chance_error: float | None = None
    equity_error: float | None = None
    losing_draws: list[str] = field(default_factory=list)
    line: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Ply:
    """One turn after a move, over all worlds."""

    player: int
    score: float
    score_error: float
    bingo: float


@dataclass(frozen=True, slots=True)
class Reply:
    move: str
    score: int
    share: float


@dataclass(frozen=True, slots=True)
class HotSpot:
    """The squares on which the reply scores so much in `share` of the worlds."""

    from_: str
    to: str
    score: int
    share: float
    other_share: float
    opened: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ExplainedMove(RatedMove):
    rank: int | None
    leave_value: float
    plies: list[Ply]
    replies: list[Reply]
    heat: list[list[float]] = field(repr=False)
    """By row and column, the share of worlds in which the reply covers that square."""
    hot_spot: HotSpot | None


@dataclass(frozen=True, slots=True)
class Parts:
    """They add up to the gap in equity."""

    score: float
    leave: float
    opponent: float
    next: float
    later: float


@dataclass(frozen=True, slots=True)
class SecondOpinion:
    equity: float
    error: float


@dataclass(frozen=True, slots=True)
class Gap:
    """How far the better move is ahead."""

    chance: float | None
    equity: float
    chance_error: float | None
    equity_error: float | None
    played_out: SecondOpinion | None
    clear: bool
    parts: Parts


@dataclass(frozen=True, slots=True)
class Explanation:
    """Two moves side by side. It prints as its reasons."""

    moves: list[ExplainedMove]
    better: int
    gap: Gap | None
    basis: Literal["static", "sampled", "unproven", "proven"]
    worlds: int
    reasons: list[str]

    def __str__(self) -> str:
        return "\n".join(self.reasons)


@dataclass(frozen=True, slots=True)
class Grade:
    played: RatedMove
    best: RatedMove
    chance_lost: float
    equity_lost: float
    mistake: Mistake | None
    explanation: Explanation | None = field(default=None, repr=False)
    unproven: bool = False
    """Whether it is of an ending that the search did not prove. Then it is no mistake."""


@dataclass(frozen=True, slots=True)
class Turn:
    turn: int
    player: int
    position: str
    rack: str
    move: str
    score: int
    bingo: bool
    withdrawn: bool
    stage: Literal["opening", "middle", "pre-endgame", "endgame"]
    luck: float | None
    grade: Grade | None
    ungraded: str | None
    """Why it has no grade."""
    phonies: list[str] = field(default_factory=list)
    lost: bool = False
    """Whether a wrong challenge cost the turn."""


@dataclass(frozen=True, slots=True)
class MissedChallenge:
    turn: int
    player: int
    move: str
    words: list[str]
    score: int


@dataclass(frozen=True, slots=True)
class PlayerResult:
    """How one player did, and how much of that was luck."""

    player: int
    opponents: list[str]
    score: int
    opponent_score: int
    result: Literal["win", "loss", "tie", "solo", "unfinished"]
    spread: int
    luck: float | None
    luck_is_whole: bool
    play: float | None
    graded: int
    mistakes: int
    chance_lost: float
    equity_lost: float
    bingos: int
    missed_bingos: int
    phonies: int
    missed_challenges: int


@dataclass(frozen=True, slots=True)
class Review:
    """The graded turns of a game."""

    turns: list[Turn]
    missed_challenges: list[MissedChallenge]
    players: list[PlayerResult]

    @property
    def mistakes(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.grade and turn.grade.mistake]


@dataclass(frozen=True, slots=True)
class Decision:
    """A bet on a word, with the chance of winning each way. `print` gives the advice."""

    rule: str
    words: list[str]
    declined: float
    """Without the bet: the play is accepted, or the `safe_move` is made."""
    if_right: float
    if_wrong: float
    advice: str
    safe_move: str | None = None
    break_even: float | None = None
    """How sure of being right one must be for the bet to pay, if it ever does."""

    def __str__(self) -> str:
        return self.advice
