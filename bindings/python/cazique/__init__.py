"""A fast, strong engine for Scrabble and other word games.

>>> import cazique
>>> game = cazique.Game("scrabble")
>>> game.play("8G QUIZ")
44
>>> game.rack = "AEINRS?"
>>> max(move.score for move in game.moves())
87
"""

from ._native import VERSION as __version__
from .board import Board, Position
from .data import (
    Analysis,
    Candidate,
    Cell,
    DoubtfulMove,
    Draws,
    Event,
    Move,
    PlacedTile,
    Scoring,
    Tile,
    Variation,
    View,
    WordScore,
)
from .engine import Engine
from .errors import (
    BadOption,
    BadPosition,
    Error,
    IllegalMove,
    Remark,
    StaleCopy,
    UnknownRack,
    Unsupported,
)
from .game import Game
from .learning import Candidates, SelfPlay, selfplay
from .lexicon import Lexicon
from .pictures import Scan, scan
from .study import Decision, Explanation, Review

__all__ = [
    "Analysis",
    "BadOption",
    "BadPosition",
    "Board",
    "Candidate",
    "Candidates",
    "Cell",
    "Decision",
    "DoubtfulMove",
    "Draws",
    "Engine",
    "Error",
    "Event",
    "Explanation",
    "Game",
    "IllegalMove",
    "Lexicon",
    "Move",
    "PlacedTile",
    "Position",
    "Remark",
    "Review",
    "Scan",
    "Scoring",
    "SelfPlay",
    "StaleCopy",
    "Tile",
    "UnknownRack",
    "Unsupported",
    "Variation",
    "View",
    "WordScore",
    "__version__",
    "scan",
    "selfplay",
]
