"""Draws the pictures in this folder, and writes what each shows to labels.jsonl.

It shares no code with the model's training, and its fonts (Debian's fonts-cantarell, fonts-oxygen
and fonts-sora) are kept out of that training.
"""

import json
import random
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
SOURCES = HERE.parent.parent / "src"
WIDTH, HEIGHT = 1080, 2040


@dataclass(frozen=True)
class Theme:
    font: str
    ground: str
    square: str
    text: str
    face: str
    ink: str
    # The colours and the words of d, t, D and T.
    colours: str
    words: str
    gap: int = 2
    blank_value: str = ""


@dataclass(frozen=True)
class Scene:
    game: str
    plays: str
    rack: str
    scores: tuple[int, int]
    tiles: str | None = None
    laid: str = ""
    layout: list[str] = field(default_factory=list)


LIGHT = Theme(
    *("Cantarell-Bold", "#fff", "#efecea", "#222", "#3a70c0", "#fff"),
    *("#b99a4a #6f9a55 #6c86bd #b06ab8", "2L 3L 2W 3W", 0, "0"),
)
DARK = replace(LIGHT, ground="#121212", square="#2b2b2e", text="#eee", face="#4d7fd6")
PALE = Theme(
    *("Oxygen-Sans", "#c4c9d1", "#e2e5ea", "#111", "#fdfbf4", "#111"),
    *("#5f9450 #3565a3 #d0842c #a3353c", "DB TB DO TO"),
)
SUNNY = Theme(
    *("Sora-Bold", "#b7c7d6", "#e4e9ef", "#123", "#f3bd45", "#4a1d05"),
    *("#1f86cc #62a552 #c4524c #e8963c", "DL TL DW TW", 0),
)


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: float,
    font: str,
    colour: str,
    anchor: str = "mm",
) -> None:
    path = next(Path("/usr/share/fonts").rglob(f"{font}.[ot]tf"))
    pen.text(at, text, colour, ImageFont.truetype(path, size), anchor)


def tiles_of(plays: str) -> dict[tuple[int, int], str]:
    """The letter on each row and column, from plays such as `8G.QUIZ H8.UP`."""
    tiles = {}
    for play in plays.split():
        place, word = play.split(".")
        is_down = place[0].isalpha()
        row, column = (place[1:], place[0]) if is_down else (place[:-1], place[-1])
        for step, letter in enumerate(word):
            tiles[int(row) - 1 + step * is_down, ord(column) - 65 + step * (not is_down)] = letter
    return tiles


def rules(scene: Scene) -> tuple[list[str], dict[str, list[int]]]:
    """The layout, and the count and the value of each tile."""
    game = tomllib.loads((SOURCES / f"crossword/data/{scene.game}.toml").read_text())
    for line in (SOURCES / "lexicon/languages.txt").read_text().splitlines():
        if line.startswith(f"{scene.tiles} "):
            tiles = (tile.split(":") for tile in line.split()[1:])
            game["tiles"] = {label: [int(count), int(value)] for label, count, value in tiles}
    return scene.layout or game["layout"], game["tiles"]


def crossword(scene: Scene, theme: Theme) -> tuple[Image.Image, dict[str, object]]:
    image = Image.new("RGB", (WIDTH, HEIGHT), theme.ground)
    pen, (layout, values), played = ImageDraw.Draw(image), rules(scene), tiles_of(scene.plays)

    def tile(x: float, y: float, side: float, letter: str, face: str, gap: int) -> None:
        pen.rounded_rectangle((x + gap, y + gap, x + side - gap, y + side - gap), 3 * gap, face)
        at = (x + 0.44 * side, y + 0.56 * side)
        write(pen, at, letter.upper().strip("?"), 0.68 * side, theme.font, theme.ink)
        value = str(values[letter][1]) if letter.isupper() else theme.blank_value
        write(
            pen, (x + 0.9 * side, y + 0.2 * side), value, 0.28 * side, theme.font, theme.ink, "rm"
        )

    laid = {at: letter for at, letter in tiles_of(scene.laid).items() if at not in played}
    for row in range(15):
        for column in range(15):
            x, y, kind = 15 + 70 * column, 480 + 70 * row, "dtDT".find(layout[row][column])
            colour = theme.colours.split()[kind] if kind >= 0 else theme.square
            pen.rounded_rectangle((x + 3, y + 3, x + 66, y + 66), 9, colour)
            if kind >= 0:
                write(pen, (x + 35, y + 35), theme.words.split()[kind], 30, theme.font, "#fff")
            if (row, column) in played:
                tile(x, y, 70, played[row, column], theme.face, theme.gap)
            if (row, column) in laid:
                tile(x, y, 70, laid[row, column], "#f7d98a", theme.gap)
    for place, letter in enumerate(scene.rack):
        tile(15 + 150 * place, 1640, 150, letter, theme.face, 5)
    bag = max(sum(count for count, _ in values.values()) - len(played) - 14, 0)
    write(pen, (90, 45), "9:41", 42, theme.font, theme.text)
    write(pen, (WIDTH - 90, 45), "87%", 42, theme.font, theme.text)
    for x, score, name in zip([200, WIDTH - 200], scene.scores, ["You", "Robin"], strict=True):
        write(pen, (x, 240), str(score), 56, theme.font, theme.text)
        write(pen, (x, 310), name, 40, theme.font, theme.text)
    write(pen, (WIDTH / 2, 1870), f"{bag} tiles left", 40, theme.font, theme.text)

    board = ["".join(played.get((row, at), ".") for at in range(15)) for row in range(15)]
    shown = [
        "".join(sign if board[row][at] == "." else "x" for at, sign in enumerate(signs))
        for row, signs in enumerate(scene.layout)
    ]
    label = {"game": scene.game, "tiles": scene.tiles, "board": board, "rack": scene.rack}
    return image, {**label, "scores": scene.scores, "bag": bag, "layout": shown or None}


def letterpress(letters: str, owners: str) -> tuple[Image.Image, dict[str, object]]:
    """In `owners`, A and B are the defended squares of 1 and 2."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "#f0efec")
    pen = ImageDraw.Draw(image)
    colours = {".": "#e8e7e4", "1": "#78c8f5", "A": "#00a2ff", "2": "#f7998d", "B": "#ff432f"}
    for at, (letter, owner) in enumerate(zip(letters, owners, strict=True)):
        x, y = at % 5 * 216, 860 + at // 5 * 216
        pen.rectangle((x, y, x + 216, y + 216), colours[owner])
        write(pen, (x + 108, y + 108), letter, 120, "Sora-SemiBold", "#222")
    owners = owners.replace("A", "1").replace("B", "2")
    board = [letters[at : at + 5] for at in range(0, 25, 5)]
    scores = [owners.count("1"), owners.count("2")]
    return image, {"game": "letterpress", "board": board, "owners": owners, "scores": scores}


def random_layout() -> list[str]:
    signs = random.Random(1).sample("d" * 24 + "t" * 20 + "D" * 12 + "T" * 8 + "." * 160, 224)
    signs.insert(112, ".")
    return ["".join(signs[at : at + 15]) for at in range(0, 225, 15)]


def pictures() -> dict[str, tuple[Image.Image, dict[str, object]]]:
    first = Scene("crossplay", "8F.JUMBO I6.EMBeR", "AEGINT?", (46, 13))
    plays = f"{first.plays} 10I.RATING N5.FLYING"
    later = Scene("crossplay", plays, "E?CDLOV", (57, 39))
    plays = "8E.FÖRSÅG F8.ÖVEN 11D.KÄNSLa I11.aPA J5.TÅNG"
    swedish = Scene("wordfeud", plays, "ÄBDEX?U", (112, 98), "wordfeud-swedish")
    plays = "8D.QUARTZ E8.UNBOXED 13B.JIVED H4.SWIfTLY 4H.SPECK"
    wwf = Scene("wwf", plays, "AFGHMOC", (203, 187))
    covered, _ = crossword(first, LIGHT)
    ImageDraw.Draw(covered).rounded_rectangle((0, 1250, WIDTH, HEIGHT), 40, "#fff")
    zoomed = crossword(wwf, SUNNY)[0]
    zoomed.paste(zoomed.crop((155, 620, 715, 1180)).resize((1080, 1080)), (0, 465))
    tablet, label = crossword(later, DARK)
    wide = Image.new("RGB", (2720, HEIGHT), DARK.ground)
    wide.paste(tablet, (700, 0))
    return {
        "crossplay.png": crossword(first, LIGHT),
        "crossplay-later.png": (wide, label),
        "wordfeud.jpg": crossword(replace(swedish, layout=random_layout()), PALE),
        "wwf.jpg": crossword(wwf, SUNNY),
        "wwf-laid.png": crossword(replace(wwf, laid="L1.HACK", rack="FGMO"), SUNNY),
        "letterpress.png": letterpress("QWERTYUIOPASDFGHJKLZXCVBM", "A1..21..2B.1..2..2...1..."),
        "covered.png": (covered, {"refuse": "covered"}),
        "zoomed.png": (zoomed, {"refuse": "no whole board"}),
    }


def main() -> None:
    with (HERE / "labels.jsonl").open("w") as labels:
        for name, (image, label) in pictures().items():
            small = image.reduce(2)
            if name.endswith(".png"):
                small.quantize(32).save(HERE / name, optimize=True)
            else:
                small.save(HERE / name, quality=60)
            print(json.dumps({"file": name, **label}, ensure_ascii=False), file=labels)


if __name__ == "__main__":
    main()
