"""Moves, analyses and views, as plain data. A seat counts from 0, and a chance is from 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Mode = Literal["auto", "gen", "sim", "endgame", "peg", "infer"]


@dataclass(eq=False, repr=False, slots=True)
class Move:
    """A move in any game. Two are equal if their notation is."""

    notation: str
    """As the protocol writes it: `8G.QUIZ`, `ex.UUV`, `pass`. A blank is in lowercase."""
    kind: Literal["across", "down", "exchange", "pass", "word", "draw"]
    """A move of Letterpress is a `word`, and one of Backwords a `word` or a `draw`."""
    word: str | None
    """The whole word, with the tiles that it plays through."""
    start: tuple[int, int] | None
    """The row and the column of a play's first letter, from 0."""

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return self.notation == other.notation if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.notation)


@dataclass(frozen=True, slots=True)
class Draws:
    """The draws of a pre-endgame by their result: the tiles taken, and then those left."""

    wins: list[str]
    ties: list[str]
    losses: list[str]


@dataclass(eq=False, repr=False, slots=True)
class Candidate(Move):
    """A move with its value to the player who makes it."""

    score: int
    leave: str
    equity: float
    """The points that the player can expect to gain on the opponent, this move's included."""
    chance: float | None = None
    """The chance of winning, with a tie as half. Only lookahead gives one."""
    chance_error: float | None = None
    equity_error: float | None = None
    spread: float | None = None
    """The lead at the end of the game, where the search gets that far."""
    worlds: int = 0
    """How many guesses at the hidden tiles it was tried in."""
    line: Sequence[Move] = ()
    """The best moves of both players after it, as far as they are known."""
    draws: Draws | None = None

    def __repr__(self) -> str:
        chance = "" if self.chance is None else f", wins {self.chance:.1%}"
        keeps = f", keeps {self.leave}" if self.leave else ""
        return f"<Candidate {self} scores {self.score}{keeps}, equity {self.equity:.1f}{chance}>"


@dataclass(eq=False, repr=False, slots=True)
class DoubtfulMove(Move):
    """A move that the app may refuse, and that would beat the best one if it did not."""

    words: list[str]
    """Its doubtful words."""
    score: int
    leave: str
    gain: float
    """By how many points it is better, without lookahead."""


class PlacedTile(NamedTuple):
    """A tile that a play puts down. Rows and columns count from 0."""

    row: int
    column: int
    letter: str
    blank: bool


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search has found."""

    best: Candidate | None
    """The move to make. There is none if the game is over, or after `mode="infer"`."""
    candidates: list[Candidate]
    """Best first."""
    inferred: list[tuple[str, float]]
    """After `mode="infer"`, what the opponent may have kept, with its chance."""
    mode: Mode
    is_proven: bool
    depth: int
    nodes: int
    seconds: float
    remarks: list[str]
    worth_a_try: list[DoubtfulMove]
    """Better moves with doubtful words, which are never among the candidates."""
    _search: object = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class WordScore:
    word: str
    letters: list[tuple[str, int]]
    """Each tile with its points, letter premiums included."""
    factor: int
    score: int


@dataclass(frozen=True, slots=True)
class Scoring:
    """How a move scores, word by word."""

    score: int
    bonus: int
    words: list[WordScore]
    doubtful_words: list[str]
    """Those that the app may refuse."""


@dataclass(frozen=True, slots=True)
class Event:
    """One row of a scoresheet."""

    seat: int
    kind: Literal["move", "lost_turn", "withdrawn", "bonus", "leftover", "penalty", "resigned"]
    move: Move | None
    rack: str
    """The player's tiles before it, as far as they are known."""
    score: int
    """The score that counts: the one on the sheet, even if that is a slip."""
    computed_score: int
    total: int
    notes: list[str]
    waiting: str | None
    """Why it does not count, if a correction has left it unable to stand."""


@dataclass(frozen=True, slots=True)
class Variation:
    """A line other than the main one."""

    number: int
    turn: int
    """The turn of its first move, from 1."""
    moves: list[str]


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    """As a move or a rack writes it: `A`, `[CH]`, `?`, or in lowercase for a played blank."""
    value: int
    blank: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    """One square of a board."""

    tile: Tile | None = None
    premium: tuple[int, int] | None = None
    """What the square multiplies a letter by, and a word, unless both are 1."""
    owner: int | None = None
    """In Letterpress, whose it is."""
    defended: bool = False
    fresh: bool = False
    """In the view of a game, whether the last move changed it."""


@dataclass(frozen=True, slots=True)
class View:
    """A position, laid out for drawing."""

    family: Literal["crossword", "letterpress", "backwords"]
    game: str
    board: list[list[Cell]] = field(repr=False)
    """Row by row from the top. Backwords has none."""
    racks: list[list[Tile]]
    """By seat, the tiles that each player is known to hold."""
    held: list[int]
    """By seat, how many tiles each player holds, known or not."""
    rack_size: int
    bag: int
    unseen: list[tuple[Tile, int]] = field(repr=False)
    """Every kind of tile, with how many are neither on the board nor on the mover's rack."""
    may_exchange: bool
    turns_left: int | None = None
    """In a game that ends on last turns, how many are left once the bag is empty."""
