"""A game's rules and words, with the options of its searches."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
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


@runtime_checkable
class Array(Protocol):
    """One of NumPy's, or of any library whose arrays are like them."""

    def tolist(self) -> Any: ...


LeaveValues = Mapping[str, float] | Array | tuple[Array, Array]
Option = str | int | bool | os.PathLike[str] | Iterable[str] | LeaveValues | None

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
        self._leaves = _leave_values(game, options)
        if self._leaves is not None:
            options = {**options, "leaves": None}
        # Names are looked up in the data path, so that comes first.
        chosen = {"data_path": None, "threads": 1, "game": game, **options}
        self._options = {name: _text(value) for name, value in chosen.items() if value is not None}
        named = [
            (_PROTOCOL_NAMES.get(name, name.replace("_", "")), value)
            for name, value in self._options.items()
        ]
        leaves = None if self._leaves is None else list(map(_in_hundredths, self._leaves.items()))
        self._native = _native.Engine(named, self._words, leaves)
        self._lexicon = lexicon if self._words else None

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Engine({options})"

    def __reduce__(self) -> tuple[Any, ...]:
        options: dict[str, Any] = dict(self._options)
        if self._lexicon is not None:
            options["lexicon"] = self._lexicon
        if self._leaves is not None:
            options["leaves"] = self._leaves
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


def _in_hundredths(entry: tuple[str, float]) -> tuple[str, int]:
    leave, points = entry
    if not abs(points) < 1e6:
        raise ValueError(f"the leave {leave!r} cannot be worth {points}")
    return leave, round(100 * points)


def _leave_values(game: GameChoice, options: dict[str, Any]) -> dict[str, float] | None:
    """The option `leaves` as a dict, unless it is a name or a file."""
    leaves = options.get("leaves")
    if isinstance(leaves, Mapping):
        return {leave: float(points) for leave, points in leaves.items()}
    if not isinstance(leaves, Array | tuple):
        return None
    engine = engine_for(game, {**options, "leaves": None})._native
    tiles = _native.self_play(engine, 0, 0, None, 0, None, None)["tiles"]
    if isinstance(leaves, tuple):
        rows, values = (array.tolist() for array in leaves)
    else:
        rows, values = [[tile == own for tile in tiles] for own in tiles], leaves.tolist()
    if len(rows) != len(values) or any(len(row) != len(tiles) for row in rows):
        raise ValueError(
            f"leaves needs a value for each of the {len(tiles)} kinds of tile,"
            " or else rows of so many counts and a value for each row"
        )
    texts = ("".join(tile * int(n) for tile, n in zip(tiles, row)) for row in rows)
    return dict(zip(texts, map(float, values)))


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
        return ",".join(map(str, value)) or "default"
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
