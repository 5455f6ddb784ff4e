"""A whole game, with its scoresheet and its variations."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable
from typing import Any, Literal

from . import _json, _native
from .board import Board, Position
from .data import Event, Move, Variation, View
from .engine import Engine, GameChoice, Option, Search, engine_for, notation
from .study import Review

ChallengeRule = Literal["single", "double", "triple", "five_point", "ten_point"]


class Game(Position):
    """A game with one turn in view, of which all that a `Position` offers can be asked.

    Turns count from 1. Stepping back and making another move starts a variation, so no move is lost.
    """

    _game: _native.Game

    def __init__(self, game: GameChoice = None, *, seed: int | None = None, **options: Option):
        """An empty scoresheet, Scrabble by default. `seed` deals Letterpress and Backwords."""
        self.engine = engine_for(game, options)
        self._game = _native.Game(self.engine._native.start(seed))

    @classmethod
    def deal(cls, game: GameChoice = None, *, seed: int | None = None, **options: Option) -> Game:
        """A game in which the engine deals the tiles. A seed always gives the same ones."""
        engine = engine_for(game, options)
        return cls._of(engine, engine._native.deal(random.getrandbits(48) if seed is None else seed))

    @classmethod
    def from_board(cls, board: Board) -> Game:
        return cls._of(board.engine, _native.Game(board._position))

    @classmethod
    def from_cgp(cls, text: str, game: GameChoice = None, **options: Option) -> Game:
        return cls.from_board(Board.from_cgp(text, game, **options))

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
        """Writes GCG if the name ends in `.gcg`, and else JSON. It never replaces another game."""
        self.engine._native.write_game_file(self._game, path)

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
        return _json.load(View, self._game.view())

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
        self._game.set_rack(tiles)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._game.players())

    def events(self) -> list[Event]:
        """The scoresheet of the line in view, with the turns that are still to come."""
        return [Event(*fields) for fields in self._game.events()]

    def play(self, move: Move | str) -> int:
        """Makes a legal move, and returns its score."""
        return self._game.play(notation(move))

    def enter(self, move: Move | str) -> None:
        """Writes a move down as a scorer does, who only remarks on a word that is not in the list."""
        self._game.enter(notation(move))

    def challenge(self, rule: ChallengeRule = "double") -> bool:
        """Challenges the last play, and returns whether it was good."""
        return self._game.challenge(rule)

    def undo(self) -> None:
        """Takes back the last move, which stays in the game as a variation."""
        self._game.undo()

    def resign(self) -> None:
        self._game.resign()

    def correct(self, turn: int, move: Move | str) -> None:
        """Puts another move in the place of a turn's, and keeps the later ones."""
        self._game.correct(turn, notation(move))

    def insert_turn(self, turn: int, move: Move | str) -> None:
        self._game.insert_turn(turn, notation(move))

    def remove_turn(self, turn: int) -> None:
        self._game.remove_turn(turn)

    def set_rack(self, turn: int, tiles: str) -> None:
        self._game.set_rack_of(turn, tiles)

    def set_score(self, turn: int, score: int | None) -> None:
        """Enters the score that the sheet has, or with `None` goes back to the computed one."""
        self._game.set_score(turn, score)

    def set_name(self, seat: int, name: str) -> None:
        self._game.set_name(seat, name)

    def set_layout(self, rows: str) -> None:
        """Gives this game premiums of its own, in the rows of a rules file."""
        self._game.set_layout(rows)

    def add_note(self, text: str) -> None:
        """Notes the last move in view."""
        self._game.add_note(text)

    @property
    def turn(self) -> int:
        """The turn in view, which is about to be taken."""
        return self._game.turn()

    @property
    def turns(self) -> int:
        """How many moves the line in view has."""
        return self._game.turns()

    def go_to(self, turn: int) -> None:
        """Shows the position before a turn. `turns + 1` is the end."""
        self._game.go_to(turn)

    def variations(self) -> list[Variation]:
        return [Variation(*fields) for fields in self._game.variations()]

    def go_to_variation(self, number: int) -> None:
        """Shows the end of a variation, or with 0 that of the main line."""
        self._game.go_to_variation(number)

    def promote_variation(self) -> None:
        """Makes the line in view the main line."""
        self._game.promote_variation()

    def delete_variation(self) -> None:
        self._game.delete_variation()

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
        return _restore, (self.engine, self.to_json(), self._game.variation(), self.turn, self.rack)


def _restore(engine: Engine, record: str, variation: int, turn: int, rack: str) -> Game:
    game = Game.from_gcg(record, engine)
    game.go_to_variation(variation)
    game.go_to(turn)
    # A rack that is only being tried is no part of the record.
    if game.rack != rack:
        game.rack = rack
    return game
