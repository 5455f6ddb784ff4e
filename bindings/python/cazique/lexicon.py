"""A word list."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

from . import _native
from .engine import Engine, Option, engine_for


class Lexicon:
    """The bundled English list, one that was added by `cazique lexicon add`, or a file."""

    _words: _native.Lexicon
    _recipe: tuple[Any, ...]
    _engine: Engine | None
    """The engine that loaded it, unless it was made of words."""

    def __init__(self, name: str | os.PathLike[str] | None = None, **options: Option) -> None:
        """The options are those of an `Engine`, such as `tiles`, `ban` and `allow`."""
        engine = engine_for(None, options if name is None else {"lexicon": name, **options})
        self._words = engine._native.start(None).lexicon()
        self._recipe, self._engine = (_of_engine, (engine,)), engine

    @classmethod
    def american(cls) -> Lexicon:
        """The bundled list of the words that the North American apps accept."""
        return cls("american")

    @classmethod
    def from_words(cls, words: Iterable[str], name: str = "words") -> Lexicon:
        """A list that is in no file. To play with it, give it to an `Engine` as `lexicon`."""
        if isinstance(words, str):
            raise TypeError("words are a list of strings, and not one string")
        listed = list(words)
        return cls._of(_native.Lexicon(name, listed), (cls.from_words, (listed, name)), None)

    @classmethod
    def _of(cls, native: _native.Lexicon, recipe: tuple[Any, ...], engine: Engine | None) -> Lexicon:
        lexicon = cls.__new__(cls)
        lexicon._words, lexicon._recipe, lexicon._engine = native, recipe, engine
        return lexicon

    def _choice(self) -> tuple[dict[str, str], tuple[str, list[str]] | None]:
        if self._engine is None:
            words, name = self._recipe[1]
            return {}, (name, words)
        own = self._engine._options
        options = {name: own[name] for name in own if name in ("data_path", "tiles", "ban", "allow")}
        if self._engine._words:
            return options, self._engine._words
        return {**options, "lexicon": own.get("lexicon", self.name)}, None

    @property
    def name(self) -> str:
        return self._words.name()

    def anagrams(self, tiles: str) -> list[str]:
        """The words of all these tiles. `?` is a blank."""
        return self._words.anagrams(tiles)

    def build(self, tiles: str) -> list[str]:
        """The words of some of these tiles."""
        return self._words.build(tiles)

    def pattern(self, pattern: str) -> list[str]:
        """`?` is any letter, `*` any number of them, and `[AEI]` one of those."""
        return self._words.pattern(pattern)

    def hooks(self, word: str) -> tuple[list[str], list[str]]:
        """The letters that make a word in front of this one, and behind it."""
        return self._words.hooks(word)

    def is_doubtful(self, word: str) -> bool:
        """Whether nobody knows if the app accepts a word. No search counts on one."""
        return self._words.is_doubtful(word)

    def definition(self, word: str) -> str | None:
        """What the list says of a word, if it has definitions."""
        return self._words.definition(word)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._words.contains(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self.pattern("*"))

    def __len__(self) -> int:
        return self._words.len()

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe


def _of_engine(engine: Engine) -> Lexicon:
    return Lexicon._of(engine._native.start(None).lexicon(), (_of_engine, (engine,)), engine)
