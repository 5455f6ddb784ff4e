"""A position, and what can be asked of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from . import _json, _native, drawing
from .data import Analysis, Candidate, Mode, Move, PlacedTile, Scoring, View, WordScore
from .engine import Engine, GameChoice, Option, Search, engine_for, notation
from .errors import BadPosition, IllegalMove
from .lexicon import Lexicon
from .pictures import Picture, app_of
from .study import Explanation


class Position(ABC):
    """What a `Board` and a `Game` have in common. It holds only what the mover could see."""

    engine: Engine

    @property
    @abstractmethod
    def _position(self) -> _native.Position: ...

    @property
    def mover(self) -> int:
        """The seat on turn, from 0."""
        return self._position.mover()

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        return tuple(self._position.scores())

    @property
    def is_over(self) -> bool:
        return self._position.is_over()

    @property
    def winner(self) -> int | None:
        """Nobody has won a tie, a game for one, or a game that goes on."""
        return self._position.winner()

    @property
    def bag(self) -> int:
        """How many tiles are in the bag."""
        return self.view().bag

    @property
    def unseen(self) -> dict[str, int]:
        """The tiles that are neither on the board nor on the mover's rack."""
        return {tile.label: count for tile, count in self.view().unseen if count}

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon._of(self._position.lexicon(), (_lexicon_of, (self._board(),)), self.engine)

    def _board(self) -> Board:
        return Board._of(self.engine, self._position)

    def view(self) -> View:
        """The squares, the racks and the unseen tiles."""
        return self._position.view()

    def to_cgp(self) -> str:
        """Letterpress and Backwords have a notation of their own."""
        return self._position.text()

    def parse_move(self, text: str) -> Move:
        """Reads `8G.QUIZ`, `8g quiz`, `H8 (Q)UIZ`, `-ABC` or `pass`."""
        return self._position.parse_move(text)

    def check(self, move: Move | str) -> Scoring:
        """How a move would score. It raises `IllegalMove` with the reason if it is not legal."""
        score, bonus, words, doubtful = self._position.check(notation(move))
        return Scoring(score, bonus, [WordScore(*word) for word in words], doubtful)

    def placed(self, move: Move | str) -> list[PlacedTile]:
        """The tiles that a play would put down, without those that it plays through."""
        return [PlacedTile(*tile) for tile in self._position.placed_by(notation(move))]

    def leave_value(self, tiles: str) -> float:
        """What some tiles are usually worth to keep, in points, whatever the board."""
        return self._position.leave_value(tiles)

    def is_legal(self, move: Move | str) -> bool:
        try:
            self.check(move)
        except IllegalMove:
            return False
        return True

    def moves(self) -> list[Candidate]:
        """Every legal move, best first by its value without lookahead."""
        return self._position.moves()

    def best_move(self) -> Candidate | None:
        """The best move without lookahead. There is none if the game is over."""
        return self.engine._native.best_move(self._position)

    def analyse(
        self,
        seconds: float | None = None,
        *,
        iterations: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        lines: int | None = None,
        mode: Mode = "auto",
        first_win: bool = False,
        only: Iterable[Move | str] = (),
        also: Iterable[Move | str] = (),
        clock: float | None = None,
        increment: float | None = None,
        after: Analysis | None = None,
    ) -> Analysis:
        """Searches until the first limit is reached, or by default for a second.

        `lines` is how many moves to report, or 0 for all. The search is of `only` those moves if any
        are given, and reports `also` those. Given the seconds on the mover's `clock`, and any
        `increment`, it takes a share of those. `after` an earlier analysis it goes on with that one's
        candidates and worlds. Other threads run meanwhile, and Ctrl-C stops it.
        """
        search = Search(seconds, iterations, nodes, depth, threads, lines, mode, first_win)
        search = replace(
            search, only=_notations(only), also=_notations(also), clock=clock, increment=increment
        )
        search.after = after._search if after else None
        return self.engine._native.analyse(self._position, search)

    def explain(
        self,
        move: Move | str,
        other: Move | str | None = None,
        *,
        seconds: float | None = None,
        iterations: int | None = None,
        threads: int | None = None,
    ) -> Explanation:
        """Compares a move with another, by default the best other, in the same worlds."""
        search = Search(seconds, iterations, threads=threads)
        second = None if other is None else notation(other)
        found = self.engine._native.explain(self._position, notation(move), second, search)
        return _json.load(Explanation, found)

    def svg(self) -> str:
        """A picture of the board, the mover's rack and the scores."""
        return drawing.svg(self.view(), self.mover, self.scores)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return drawing.text(self.view(), self.mover, self.scores)


class Board(Position):
    """A position without a scoresheet, which is quick to copy and to play on.

    The tiles that a move draws are unknown, so give each `rack` before asking for moves.
    """

    def __init__(self, game: GameChoice = None, *, seed: int | None = None, **options: Option):
        """The start of a game, Scrabble by default. `seed` deals Letterpress and Backwords."""
        self.engine = engine_for(game, options)
        self._line = [self.engine._native.start(seed)]

    @classmethod
    def from_cgp(cls, text: str, game: GameChoice = None, **options: Option) -> Board:
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.read_position(text))

    @classmethod
    def from_picture(cls, picture: Picture, game: GameChoice = None, **options: Option) -> Board:
        """From a screenshot, with the phone's owner on turn. A `Remark` warns of what to check."""
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.read_picture(picture, app_of(game)).position())

    @classmethod
    def from_grid(
        cls,
        rows: Iterable[Iterable[str | None]],
        game: GameChoice = None,
        *,
        rack: str = "",
        scores: Sequence[int] = (0, 0),
        blanks: Iterable[tuple[int, int]] = (),
        **options: Option,
    ) -> Board:
        """A board from its rows, each a string or a list. The mover's score comes first.

        An empty square is `None`, `""`, `"."` or a space. A blank is in lowercase, or its row and
        column, from 0, are among the `blanks`.
        """
        engine, marked = engine_for(game, options), {(row, column) for row, column in blanks}
        grid = [list(row) for row in (rows.split() if isinstance(rows, str) else rows)]
        tiles = [
            (row, column, letter, letter.islower() or (row, column) in marked)
            for row, letters in enumerate(grid)
            for column, letter in enumerate(letters)
            if letter and letter not in (".", " ")
        ]
        if stray := marked - {tile[:2] for tile in tiles}:
            raise BadPosition(f"the blank at row and column {min(stray)} is on no tile")
        board = cls._of(engine, engine._native.read_board(tiles, rack, scores))
        sizes = [len(row) for row in board.view().board]
        if [len(row) for row in grid] != sizes:
            raise BadPosition(f"the grid is not {len(sizes)} rows of {sizes[0]} squares")
        return board

    @classmethod
    def _of(cls, engine: Engine, *line: _native.Position) -> Board:
        board = cls.__new__(cls)
        board.engine, board._line = engine, list(line)
        return board

    @property
    def _position(self) -> _native.Position:
        return self._line[-1]

    @property
    def rack(self) -> str:
        """The mover's tiles, as far as they are known. `?` is a blank."""
        return self._position.rack()

    @rack.setter
    def rack(self, tiles: str) -> None:
        self._line[-1] = self._position.with_rack(tiles)

    def set_layout(self, rows: str) -> None:
        """Gives this board premiums of its own, in the rows of a rules file."""
        self._line[-1] = self._position.with_layout(rows)

    def play(self, move: Move | str) -> int:
        """Makes a legal move, and returns its score."""
        position, score = self._position.after(notation(move))
        self._line.append(position)
        return score

    def undo(self) -> None:
        if len(self._line) == 1:
            raise IllegalMove("there is no move to take back")
        self._line.pop()

    def copy(self) -> Board:
        return self._of(self.engine, *self._line)

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._position.record() == other._position.record()

    def __hash__(self) -> int:
        """It changes as the board is played on, so keep a `copy()` as a key."""
        return hash(self.to_cgp())

    def __repr__(self) -> str:
        return f"<Board {self.to_cgp()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.engine, [position.record() for position in self._line])


def _restore(engine: Engine, records: list[str]) -> Board:
    return Board._of(engine, *(engine._native.read_game(one).position() for one in records))


def _lexicon_of(board: Board) -> Lexicon:
    return board.lexicon


def _notations(moves: Iterable[Move | str]) -> list[str]:
    return [notation(move) for move in ([moves] if isinstance(moves, Move | str) else moves)]
