"""A game's rules and words, with the options of its searches."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Protocol, runtime_checkable

from . import _native
from .data import Mode, Move


@runtime_checkable
class WordList(Protocol):
    """A `Lexicon`, as an engine sees it."""

    def _choice(self) -> tuple[dict[str, str], tuple[str, list[str]] | None]:
        """The options that load it, and its name and words if it is in no file."""


Option = str | int | bool | os.PathLike[str] | Iterable[str] | None

_SHIPPED = ("scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords")
_PROTOCOL_NAMES = {"tiles": "LetterDistribution", "win_table": "WinPctTable"}


class Engine:
    """A game, or a rules file, with the protocol's options in snake case.

    Making one loads its word list, so share it among many games: `Game(engine)`. Any number of
    threads may search with it at once.
    """

    def __init__(self, game: str | os.PathLike[str] | None = None, **options: Option) -> None:
        lexicon, self._words = options.get("lexicon"), None
        if isinstance(lexicon, WordList):
            of_list, self._words = lexicon._choice()
            options = {**options, "lexicon": None, **of_list, **_beside(of_list, options)}
        # Names are looked up in the data path, so that comes first.
        chosen = {"data_path": None, "threads": 1, "game": game, **options}
        self._options = {name: _text(value) for name, value in chosen.items() if value is not None}
        named = [
            (_PROTOCOL_NAMES.get(name, name.replace("_", "")), value)
            for name, value in self._options.items()
        ]
        self._native = _native.Engine(named, self._words)
        self._lexicon = lexicon if self._words else None

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Engine({options})"

    def __reduce__(self) -> tuple[Any, ...]:
        options: dict[str, Any] = dict(self._options)
        if self._lexicon is not None:
            options["lexicon"] = self._lexicon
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


def _beside(of_list: dict[str, str], options: dict[str, Option]) -> dict[str, Option]:
    """The options that were given beside a list. Its own bans and allowed words still hold."""
    given = {name: own for name, own in options.items() if name != "lexicon" and own is not None}
    for name in {"ban", "allow"} & given.keys() & of_list.keys():
        words = f"{of_list[name]},{_text(given[name])}".split(",")
        given[name] = [word for word in words if word != "default"]
    return {**given}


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
    clock: float | None = None
    increment: float | None = None
    after: object = None

    def __post_init__(self) -> None:
        for name in ("iterations", "nodes", "depth", "threads", "lines"):
            count = getattr(self, name)
            if count is not None and not (hasattr(count, "__index__") and 0 <= count < 2**32):
                raise ValueError(f"{name} is {count!r}, not a count below {2**32}")
        for name in ("seconds", "clock", "increment"):
            time = getattr(self, name)
            if not (time is None or hasattr(time, "__float__")):
                raise TypeError(f"{name} is {time!r}, not a number")
