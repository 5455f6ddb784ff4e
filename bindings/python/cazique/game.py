"""A whole game, with its scoresheet and its variations."""

from __future__ import annotations

import json
import operator
import os
import random
from collections.abc import Iterable
from typing import Any, Literal

from . import _json, _native
from .board import Board, Position
from .data import Event, Move, Variation, View
from .engine import Engine, GameChoice, Option, Search, engine_for, notation
from .errors import BadPosition
from .pictures import Picture
from .study import Decision, Review

ChallengeRule = Literal["single", "double", "triple", "five_point", "ten_point"]
_ENCODER = json.JSONEncoder(default=operator.index)


class Game(Position):
    """A game with one turn in view, of which all that a `Position` offers can be asked.

    Turns count from 1. Stepping back and making another move starts a variation, so no move is lost.
    """

    _game: _native.Game

    def __init__(self, game: GameChoice = None, *, seed: int | None = None, **options: Option):
        """An empty scoresheet, Scrabble by default. `seed` deals Letterpress and Backwords."""
        self.engine = engine_for(game, options)
        self._game = self.engine._native.game_of(self.engine._native.start(seed))

    @classmethod
    def deal(cls, game: GameChoice = None, *, seed: int | None = None, **options: Option) -> Game:
        """A game in which the engine deals the tiles. A seed always gives the same ones."""
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.deal(random.getrandbits(48) if seed is None else seed))

    @classmethod
    def from_board(cls, board: Board) -> Game:
        return cls._of(board.engine, board.engine._native.game_of(board._position))

    @classmethod
    def from_cgp(cls, text: str, game: GameChoice = None, **options: Option) -> Game:
        return cls.from_board(Board.from_cgp(text, game, **options))

    @classmethod
    def from_picture(cls, picture: Picture, game: GameChoice = None, **options: Option) -> Game:
        return cls.from_board(Board.from_picture(picture, game, **options))

    @classmethod
    def from_gcg(cls, text: str, game: GameChoice = None, **options: Option) -> Game:
        """Reads a GCG, or what `to_json` wrote. A wrong score stands, and warns with its line."""
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.read_game(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: GameChoice = None, **options: Option) -> Game:
        """The same from a file. The end of the game is in view."""
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.read_game_file(path))

    @classmethod
    def _of(cls, engine: Engine, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game.engine, game._game = engine, native
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `.gcg`, `.html` or `.svg` by the name, and else JSON. It replaces no other game."""
        self._game.write(path)

    def to_gcg(self) -> str:
        """The main line."""
        return self._game.to_gcg()

    def to_json(self) -> str:
        """The whole game, variations and all."""
        return self._game.to_json()

    @property
    def _position(self) -> _native.Position:
        return self._game.position()

    def view(self) -> View:
        return self._game.view()

    @property
    def board(self) -> Board:
        """A copy of the position in view."""
        return self._board()

    def boards(self) -> list[Board]:
        """The position before each move of the line in view, and then the last."""
        return [Board._of(self.engine, position) for position in self._game.positions()]

    @property
    def rack(self) -> str:
        """The mover's tiles, as far as they are known. `?` is a blank."""
        return self._position.rack()

    @rack.setter
    def rack(self, tiles: str) -> None:
        self.edit("rack", rack=tiles)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._game.players())

    def events(self) -> list[Event]:
        """The scoresheet of the line in view, with the turns that are still to come."""
        return [Event(*fields) for fields in self._game.events()]

    def play(self, move: Move | str) -> int:
        """Makes a legal move, and returns its score."""
        return self._game.play(notation(move))

    def edit(self, do: str, **fields: object) -> None:
        """Makes any edit by its name and fields in JSON, as in `edit("bonus", turn=3, points=5)`."""
        for name in ("turn", "number"):
            if name in fields and _is_beyond(fields[name], 2**32):
                raise BadPosition(f"there is no {name} {fields[name]}")
        if "seat" in fields and _is_beyond(seat := fields["seat"], len(self.scores)):
            raise IndexError(f"this game has no seat {seat}")
        self._game.edit(_ENCODER.encode({"do": do, **fields}))

    def revert(self) -> None:
        """Puts the game back as it was before the last change of any kind."""
        self.edit("revert")

    def enter(self, move: Move | str) -> None:
        """Writes a move down as a scorer does, who only remarks on a word that is not in the list."""
        self.edit("play", attempt=_attempt(move))

    def follow(self, picture: Picture) -> list[Move]:
        """Adds the moves that a later screenshot shows. One that does not fit is a `BadPosition`."""
        return self.engine._native.follow(self._game, picture)

    def challenge(self, rule: ChallengeRule = "double") -> bool:
        """Challenges the last play, and returns whether it was good."""
        turn = self.turn - 1
        self.edit("challenge", rule=rule)
        return not self._game.is_withdrawn(turn)

    def weigh_challenge(
        self,
        rule: ChallengeRule | None = None,
        seconds: float | None = None,
        *,
        iterations: int | None = None,
    ) -> Decision:
        """Says whether to challenge the last play, by default under the game's own rule."""
        return _json.load(Decision, self._game.weigh(None, rule, Search(seconds, iterations)))

    def weigh_risk(
        self,
        move: Move | str,
        rule: ChallengeRule | None = None,
        seconds: float | None = None,
        *,
        iterations: int | None = None,
    ) -> Decision:
        """Says whether to play a word that may be bad."""
        found = self._game.weigh(notation(move), rule, Search(seconds, iterations))
        return _json.load(Decision, found)

    def withdraw(self, turn: int | None = None) -> None:
        """Enters that a play, by default the last in view, was challenged off."""
        self.edit("withdraw", turn=turn)

    def award_bonus(self, points: int, turn: int | None = None) -> None:
        """Enters that it stood, and earned these points."""
        self.edit("bonus", turn=turn, points=points)

    def undo(self) -> None:
        """Takes back the last move, which stays in the game as a variation."""
        self.edit("take_back")

    def resign(self, seat: int | None = None) -> None:
        self.edit("resign", seat=seat)

    def correct(self, turn: int, move: Move | str) -> None:
        """Puts another move in the place of a turn's, and keeps the later ones."""
        self.edit("correct", turn=turn, attempt=_attempt(move))

    def insert_turn(self, turn: int, move: Move | str) -> None:
        self.edit("insert", turn=turn, attempt=_attempt(move))

    def remove_turn(self, turn: int) -> None:
        self.edit("remove", turn=turn)

    def set_rack(self, turn: int, tiles: str) -> None:
        self.edit("rack", turn=turn, rack=tiles)

    def set_score(self, turn: int, score: int | None) -> None:
        """Enters the score that the sheet has, or with `None` goes back to the computed one."""
        self.edit("score", turn=turn, points=score)

    def set_total(self, seat: int, total: int) -> None:
        """Enters the running total that the sheet has for a player in view."""
        self.edit("total", seat=seat, points=total)

    def set_time_penalty(self, seat: int, points: int) -> None:
        self.edit("penalty", seat=seat, points=points)

    def set_leftover_count(self, count: Literal["transferred", "doubled"]) -> None:
        """Chooses how the tiles that are left at the end count."""
        self.edit("count", count=count)

    def set_name(self, seat: int, name: str) -> None:
        self.edit("name", seat=seat, name=name)

    def set_layout(self, rows: str) -> None:
        """Gives this game premiums of its own, in the rows of a rules file."""
        self.edit("layout", layout=rows)

    def add_note(self, text: str) -> None:
        """Notes the last move in view."""
        self.edit("add_note", text=text)

    @property
    def turn(self) -> int:
        """The turn in view, which is about to be taken."""
        return self._game.turns()[0]

    @property
    def turns(self) -> int:
        """How many moves the line in view has."""
        return self._game.turns()[1]

    def go_to(self, turn: int) -> None:
        """Shows the position before a turn. `turns + 1` is the end."""
        self.edit("go_to", turn=turn)

    def variations(self) -> list[Variation]:
        return [Variation(*fields) for fields in self._game.variations()]

    def go_to_variation(self, number: int) -> None:
        """Shows the end of a variation, or with 0 that of the main line."""
        self.edit("variation", number=number)

    def promote_variation(self) -> None:
        """Makes the line in view the main line."""
        self.edit("promote")

    def delete_variation(self) -> None:
        self.edit("discard")

    def review(
        self,
        seconds: float | None = None,
        *,
        iterations: int | None = None,
        threads: int | None = None,
        seats: Iterable[int] | None = None,
    ) -> Review:
        """Grades each turn of these seats by what its player could see. The limits are a turn's."""
        graded = list(range(len(self.scores)) if seats is None else seats)
        search = Search(seconds, iterations, threads=threads)
        return _json.load(Review, self.engine._native.review(self._game, graded, search))

    def copy(self) -> Game:
        return self._of(self.engine, self._game.copy())

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __repr__(self) -> str:
        result = ", ".join(f"{name} {score}" for name, score in zip(self.players, self.scores))
        return f"<Game at turn {self.turn}: {result}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self.engine, self._game.snapshot())


def _is_beyond(number: Any, count: int) -> bool:
    """Whether it is a whole number that is not from 0 up to `count`."""
    return hasattr(number, "__index__") and not 0 <= int(number) < count


def _attempt(move: Move | str) -> dict[str, str]:
    return {"typed": notation(move)}


def _reopen(engine: Engine, snapshot: str) -> Game:
    return Game._of(engine, engine._native.restore(snapshot))
