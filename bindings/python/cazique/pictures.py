"""What a screenshot of a phone app shows."""

from __future__ import annotations

import os
from dataclasses import dataclass

from . import _json
from .engine import GameChoice, Option, engine_for

Picture = str | os.PathLike[str] | bytes


@dataclass(frozen=True, slots=True)
class Scan:
    """The fields of `cazique scan --json`, which docs/pictures.md describes."""

    game: str
    tiles: str | None
    board: list[str]
    rack: str | None
    laid: str
    scores: tuple[int, int] | None
    bag: int | None
    layout: list[str] | None
    owners: str | None
    doubtful: list[str]
    position: str | None
    remarks: list[str]
    frame: tuple[int, int, int, int]


def app_of(game: GameChoice) -> str | None:
    """An engine brings its options, and leaves the game to the picture."""
    return game if isinstance(game, str) else None


def scan(picture: Picture, game: GameChoice = None, **options: Option) -> Scan:
    """Reads a PNG or a JPEG, by its path or its bytes. It tells its own game unless one is named."""
    return _json.load(Scan, engine_for(game, options)._native.scan(picture, app_of(game)))
