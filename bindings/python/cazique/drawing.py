"""A view as text, and as a picture for a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from .data import Cell, Tile, View

SIDE = 28  # of a square, in pixels
PLAIN, TILE, FRESH, INK, FAINT = "#e8e4da", "#f3d9a4", "#ffc933", "#222", "#888"
# By what a square multiplies by. Higher factors have the last colour.
LETTER_PREMIUMS = (PLAIN, "#b9dcf3", "#6fa8e4")
WORD_PREMIUMS = (PLAIN, "#f5c0c4", "#e57f77")
# By the owner of a square in Letterpress, and whether it is defended.
OWNERS = (("#b9dcf3", "#5aa6e8"), ("#f5c0c4", "#ea7068"))


def _column_name(column: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26)


def _letters(tile: Tile) -> str:
    return tile.label.strip("[]").removeprefix("?") or "?"


def _score_line(mover: int, scores: Sequence[int]) -> str:
    return "  ".join(f"{'▸' * (seat == mover)}{score}" for seat, score in enumerate(scores))


def text(view: View, mover: int, scores: Sequence[int]) -> str:
    def square(cell: Cell) -> str:
        owner = "" if cell.owner is None else str(cell.owner + 1)
        return _letters(cell.tile) + owner if cell.tile else "."

    rows = [[str(number), *map(square, row)] for number, row in enumerate(view.board, 1)]
    if rows:
        rows.insert(0, ["", *map(_column_name, range(len(view.board[0])))])
    width = 1 + max((len(cell) for row in rows for cell in row[1:]), default=0)
    lines = [f"{row[0]:>2}" + "".join(cell.rjust(width) for cell in row[1:]) for row in rows]
    rack = "".join(tile.label for racks in view.racks[mover : mover + 1] for tile in racks)
    return "\n".join([*lines, f"{rack}  {_score_line(mover, scores)}".strip()])


def _label(x: float, y: float, words: object, size: int, colour: str, anchor: str = "middle") -> str:
    place = f'x="{x * SIDE:g}" y="{y * SIDE:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{colour}">{escape(str(words))}</text>'


def _square(x: float, y: float, cell: Cell) -> str:
    letter, word = cell.premium or (1, 1)
    if cell.owner is not None:
        fill = OWNERS[cell.owner][cell.defended]
    elif cell.tile:
        fill = FRESH if cell.fresh else TILE
    else:
        fill = WORD_PREMIUMS[min(word, 3) - 1] if word > 1 else LETTER_PREMIUMS[min(letter, 3) - 1]
    size = f'width="{SIDE - 1}" height="{SIDE - 1}"'
    parts = f'<rect x="{x * SIDE:g}" y="{y * SIDE:g}" {size} rx="3" fill="{fill}"/>'
    if cell.tile:
        letters = _letters(cell.tile)
        parts += _label(x + 0.45, y + 0.7, letters, 17 if len(letters) == 1 else 11, INK)
        parts += _label(x + 0.92, y + 0.9, cell.tile.value or "", 7, INK, "end")
    elif cell.premium:
        parts += _label(x + 0.48, y + 0.62, f"{word}W" if word > 1 else f"{letter}L", 9, "#444")
    return parts


def svg(view: View, mover: int, scores: Sequence[int]) -> str:
    columns, parts = max(map(len, view.board), default=0), []
    for column in range(columns):
        parts.append(_label(column + 1.5, 0.75, _column_name(column), 11, FAINT))
    for row, cells in enumerate(view.board, 1):
        parts.append(_label(0.8, row + 0.65, row, 11, FAINT, "end"))
        parts += [_square(column, row, cell) for column, cell in enumerate(cells, 1)]
    foot = len(view.board) + 1.3 if view.board else 0.2
    rack = [tile for racks in view.racks[mover : mover + 1] for tile in racks]
    parts += [_square(place, foot, Cell(tile)) for place, tile in enumerate(rack, 1)]
    right = max(columns + 1, len(rack) + 2 + 2 * len(scores))
    parts.append(_label(right, foot + 0.7, _score_line(mover, scores), 14, FAINT, "end"))
    size = f'width="{(right + 0.3) * SIDE:g}" height="{(foot + 1.2) * SIDE:g}"'
    style = 'font-family="sans-serif" xml:space="preserve"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(parts)}</svg>'
