"""What is raised when the engine refuses. Whatever was being changed stays as it was."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Sequence


class Error(ValueError):
    """Any refusal. Its text names the cause and the place."""

    def __init__(self, text: str, line: int | None = None, words: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.line = line
        """The line of the file or the text that was being read, from 1."""
        self.words = list(words)
        """The words of a move that are not in the list."""


class IllegalMove(Error):
    """A move that cannot be read or made, or a change that a game does not allow."""


class BadPosition(Error):
    """A position, a rack or a record that cannot be read, or cannot arise."""


class UnknownRack(Error):
    """A search lacks the mover's rack, or inference the opponent's last move."""


class BadOption(Error):
    """An unknown option, a wrong value or limit, or a file that cannot be used."""


class Unsupported(Error):
    """Something that this game or this position does not offer."""


class StaleCopy(Error):
    """The file of a game has changed since it was read, so saving would lose that change."""


class Remark(UserWarning):
    """Something that a person should know, such as a wrong score in a record."""


def remark(text: str) -> None:
    """Warns, and points at the line that called this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Remark, stacklevel=level)
