"""A game's rules and words, with the options of its searches."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from . import _native
from .data import Mode, Move

Option = str | int | bool | os.PathLike[str] | Iterable[str] | None

_SHIPPED = ("scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords")
_PROTOCOL_NAMES = {"tiles": "LetterDistribution", "win_table": "WinPctTable"}


class Engine:
    """A game, or a rules file, with the protocol's options in snake case.

    Making one loads its word list, so share it among many games: `Game(engine)`. Any number of
    threads may search with it at once.
    """

    def __init__(self, game: str | os.PathLike[str] | None = None, **options: Option) -> None:
        # Names are looked up in the data path, so that comes first.
        chosen = {"data_path": None, "threads": 1, "game": game, **options}
        self._options = {name: _text(value) for name, value in chosen.items() if value is not None}
        self._native = _native.Engine(
            [
                (_PROTOCOL_NAMES.get(name, name.replace("_", "")), value)
                for name, value in self._options.items()
            ]
        )

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Engine({options})"

    def __reduce__(self) -> tuple[Any, ...]:
        options = dict(self._options)
        if options["threads"] == "1":
            del options["threads"]
        return partial(engine_for, options.pop("game", None), options), ()

    def __deepcopy__(self, memo: object) -> Engine:
        return self


GameChoice = str | os.PathLike[str] | Engine | None


def engine_for(game: GameChoice, options: dict[str, Any]) -> Engine:
    """Only an engine that reads no file is shared, since a file may have changed."""
    if isinstance(game, Engine):
        if options:
            raise TypeError(f"give {', '.join(options)} to the Engine, and not beside it")
        return game
    if not options and (game is None or isinstance(game, str) and game in _SHIPPED):
        return _shared(game)
    return Engine(game, **options)


@cache
def _shared(game: str | None) -> Engine:
    return Engine(game)


def _text(value: Option) -> str:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(value) or "default"
    return str(value)


def notation(move: Move | str) -> str:
    if not isinstance(move, Move | str):
        raise TypeError(f"a move is a Move or its text, not {move!r}")
    return str(move)


@dataclass
class Search:
    """What a search is asked, in the form that `src/values.rs` reads."""

    seconds: float | None = None
    iterations: int | None = None
    nodes: int | None = None
    depth: int | None = None
    threads: int | None = None
    lines: int | None = None
    mode: Mode = "auto"
    first_win: bool = False
    only: list[str] = field(default_factory=list)
    also: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name in ("iterations", "nodes", "depth", "threads", "lines"):
            count = getattr(self, name)
            if count is not None and not (hasattr(count, "__index__") and 0 <= count < 2**32):
                raise ValueError(f"{name} is {count!r}, not a count below {2**32}")
        if not (self.seconds is None or hasattr(self.seconds, "__float__")):
            raise TypeError(f"seconds is {self.seconds!r}, not a number")
