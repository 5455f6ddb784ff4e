"""Builds data classes from the JSON that the engine writes, by their annotations."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def load(kind: type[T], text: str) -> T:
    built: T = _builder(kind)(json.loads(text))  # type: ignore[arg-type]
    return built


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, type) and is_dataclass(kind):
        # A field that is named after a keyword, such as `from_`, ends in an underscore.
        fields = {name.rstrip("_"): (name, _builder(t)) for name, t in get_type_hints(kind).items()}
        return lambda found: kind(
            **{name: build(found[key]) for key, (name, build) in fields.items() if key in found}
        )
    origin = get_origin(kind)
    parts = [_builder(part) for part in get_args(kind)] if origin in (list, tuple, UnionType) else []
    if origin is list:
        return lambda found: list(map(parts[0], found))
    if origin is tuple:
        return lambda found: tuple(build(part) for build, part in zip(parts, found))
    if origin is UnionType:
        return lambda found: None if found is None else parts[0](found)
    return lambda found: found
