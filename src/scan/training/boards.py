"""Draws pieces of boards in random styles, which span those of the apps."""

import random
from dataclasses import dataclass
from random import uniform

from PIL import Image, ImageDraw

from lettering import (
    BARRED,
    PLAIN,
    Box,
    Colour,
    any_colour,
    brightness,
    centred,
    glyph,
    ink_for,
    mix,
    stamp,
)

# src/scan/model.rs reads the outputs in these orders.
LETTERS = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZÄÅÆÇÑÖØÜ", "CH", "LL", "RR", ""]
EMPTY, TILE, FIRST_PREMIUM, NO_SQUARE = 0, 1, 2, 6
NO_VALUE, HIDDEN_VALUE = 11, 12
NO_DIGIT = 10
OUTPUTS = (7, len(LETTERS), 13, 11)
UNTAUGHT = -100

CELL, SIDE = 60, 6
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
LETTER_WEIGHTS = [3] * 26 + [1.5] * 8 + [0.7] * 3 + [3]
VALUES = [*range(11), 0, 0, 1, 1, 1, 2, 4, 10, *[NO_VALUE] * 6]
# Double and triple letter, then double and triple word, in the languages of the apps.
PREMIUMS = [
    *["DL TL DW TW", "2L 3L 2W 3W"] * 3,
    *["LD LT MD MT", "DB TB DO TO"] * 2,
    *["2B 3B 2W 3W", "DB TB DW TW", "DL TL DP TP", "2L 3L 2P 3P", "LD LT PD PT"],
    *["2L 3L 2M 3M", "2K 3K 2S 3S", "2B 3B 2O 3O"],
]


@dataclass
class Label:
    """What the model should say of a crop."""

    kind: int = UNTAUGHT
    letter: int = UNTAUGHT
    value: int = UNTAUGHT
    digit: int = UNTAUGHT


def chance(probability: float) -> bool:
    return random.random() < probability


def shade(colour: Colour, step: float) -> Colour:
    """A little darker or lighter, whichever there is room for."""
    level = brightness(colour)
    is_darker = level > 255 - step or (level > step and chance(0.5))
    return (
        mix(colour, BLACK, step / level) if is_darker else mix(colour, WHITE, step / (255 - level))
    )


def overlap(part: Box, cover: Box) -> float:
    width = min(part[2], cover[2]) - max(part[0], cover[0])
    height = min(part[3], cover[3]) - max(part[1], cover[1])
    return max(width, 0) * max(height, 0) / ((part[2] - part[0]) * (part[3] - part[1]))


def plate(colour: Colour, gap: float, radius: float, relief: float) -> Image.Image:
    """A rounded square with a gradient, a rim and a gloss, as strong as the relief."""
    size = 2 * CELL
    slope = Image.linear_gradient("L").resize((size, size))
    ends = [mix(colour, random.choice([WHITE, BLACK]), relief * uniform(0, 0.25)) for _ in "ab"]
    face = Image.new("RGB", (size, size), ends[0])
    face.paste(ends[1], (0, 0), slope)
    box = (gap * size, gap * size, (1 - gap) * size - 1, (1 - gap) * size - 1)
    pen = ImageDraw.Draw(face, "RGBA")
    if relief and chance(0.4):
        gloss = (0.14 * size, 0.1 * size, 0.86 * size, uniform(0.2, 0.5) * size)
        pen.rounded_rectangle(gloss, 0.1 * size, (*WHITE, random.randrange(90)))
    if relief and chance(0.15):
        for _ in range(12):
            line = [uniform(0, size) for _ in range(4)]
            pen.line(line, (*any_colour(), random.randrange(35)), random.randrange(2, 16))
    if relief and chance(0.7):
        rim = (*random.choice([WHITE, BLACK, BLACK]), random.randrange(20, 110))
        pen.rounded_rectangle(box, radius * size, None, rim, random.randrange(2, 8))
    mask = Image.new("L", (size, size))
    corners = (True, False, True, False) if chance(0.15) else None
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * size, 255, corners=corners)
    face.putalpha(mask)
    return face.reduce(2)


class Style:
    """The look of one board."""

    def __init__(self) -> None:
        self.ground = any_colour()
        gap, radius = uniform(0.015, 0.075), uniform(0, 0.24)
        relief = random.choice([0, uniform(0.2, 1)])
        empty = shade(self.ground, random.choice([uniform(9, 22), uniform(12, 60)]))
        self.empty = plate(empty, gap, radius, relief / 2)
        self.premium_colours = [any_colour() for _ in range(4)]
        if chance(0.3):
            self.premium_colours = [mix(colour, empty, 0.8) for colour in self.premium_colours]
        self.premium_plates = [plate(each, gap, radius, relief) for each in self.premium_colours]
        self.premium_inks = [ink_for(colour, 55) for colour in self.premium_colours]
        self.premium_texts = random.choice(PREMIUMS).split()
        self.premium_font, self.premium_height = random.choice(PLAIN), uniform(0.24, 0.42)

        usual = [(240, 185, 60), (245, 243, 238), (62, 115, 195), (250, 240, 140)]
        faces = [mix(random.choice(usual), any_colour(), random.choice([0.1, 1])) for _ in "abc"]
        self.is_merged = chance(0.45)
        gap = 0 if self.is_merged else uniform(0.01, 0.06)
        radius = random.choice([0, 0, 0.1]) if self.is_merged else uniform(0.03, 0.28)
        relief = 0 if self.is_merged and chance(0.7) else uniform(0, 1)
        self.faces = [(face, plate(face, gap, radius, relief), ink_for(face, 60)) for face in faces]
        if chance(0.3):
            # The last move, in white on the same face.
            face, layer, _ = self.faces[0]
            self.faces[1] = (face, layer, WHITE) if brightness(face) < 205 else self.faces[1]
        self.font = random.choice(BARRED if chance(0.3) else PLAIN)
        self.height, self.stretch = uniform(0.37, 0.66), uniform(0.85, 1.12)
        self.x = uniform(0.37, 0.52)
        self.y = uniform(0.48, min(0.67, 0.9 - self.height / 2))
        self.value_font = self.font if chance(0.3) else random.choice(PLAIN)
        self.value_height, self.value_right = uniform(0.14, 0.26), uniform(0.84, 0.96)
        self.value_y = uniform(0.05, 0.15) + self.value_height / 2
        if chance(0.06):
            self.y, self.value_y = 1 - self.y, 1 - self.value_y
        self.value_fading = random.choice([0, 0, uniform(0, 0.35)])
        self.has_shadow = chance(0.15)


class Board:
    """A few squares each way, with a label for each."""

    def __init__(self) -> None:
        self.style = Style()
        self.image = Image.new("RGB", (CELL * (SIDE + 1),) * 2, self.style.ground)
        self.labels: dict[tuple[float, float], Label] = {}
        self.values: list[tuple[Box, Label]] = []
        for row in range(SIDE):
            for column in range(SIDE):
                x, y = CELL // 2 + column * CELL, CELL // 2 + row * CELL
                draw = random.choices([self.tile, self.premium, self.empty], [71, 15, 14])[0]
                self.labels[x + CELL / 2, y + CELL / 2] = draw(x, y)
        for _ in range(random.choice([0, 0, 1, 2])):
            self.outline()
        for _ in range(random.choice([0, 2, 4, 6])):
            self.bubble()

    def lay(self, layer: Image.Image, x: int, y: int) -> None:
        self.image.paste(layer, (x, y), layer)

    def empty(self, x: int, y: int) -> Label:
        self.lay(self.style.empty, x, y)
        if chance(0.12):
            self.lay(random.choice(self.style.premium_plates), x, y)
            mark = glyph("DejaVuSans-Bold", random.choice("+★✦✚●◆❖✱"))
            box = centred(mark, x + CELL / 2, y + CELL / 2, CELL * uniform(0.4, 0.7), 1, CELL)
            stamp(self.image, mark.mask, box, random.choice([WHITE, any_colour()]))
        return Label(EMPTY, LETTERS.index(""))

    def premium_text(self, x: int, y: int, premium: int, colour: Colour) -> None:
        style = self.style
        text = glyph(style.premium_font, style.premium_texts[premium])
        height = style.premium_height * CELL
        box = centred(text, x + CELL / 2, y + CELL / 2, height, style.stretch, 0.78 * CELL)
        stamp(self.image, text.mask, box, colour)

    def premium(self, x: int, y: int) -> Label:
        premium = random.randrange(4)
        self.lay(self.style.premium_plates[premium], x, y)
        self.premium_text(x, y, premium, self.style.premium_inks[premium])
        return Label(FIRST_PREMIUM + premium)

    def tile(self, x: int, y: int) -> Label:
        style = self.style
        face, layer, ink = random.choices(style.faces, [6, 2, 1])[0]
        self.lay(layer, x, y)
        letter = random.choices(range(len(LETTERS)), LETTER_WEIGHTS)[0]
        if LETTERS[letter] and chance(0.2):
            # A premium shows through the tile.
            face = mix(face, any_colour(), uniform(0.05, 0.25))
            inset = uniform(0.04, 0.12) * CELL
            box = (x + inset, y + inset, x + CELL - inset, y + CELL - inset)
            ImageDraw.Draw(self.image).rounded_rectangle(box, 0.15 * CELL, face)
            self.premium_text(x, y, random.randrange(4), mix(face, WHITE, uniform(0.1, 0.35)))
        value = random.choice(VALUES if LETTERS[letter] else [0, NO_VALUE])
        # Only its colour tells a tile with nothing on it from an empty square.
        label = Label(TILE if LETTERS[letter] or value == 0 else UNTAUGHT, letter, value)
        if LETTERS[letter]:
            text = glyph(style.font, LETTERS[letter])
            height = style.height * CELL * (uniform(0.7, 1) if len(LETTERS[letter]) > 1 else 1)
            middle = (x + (style.x + uniform(-0.02, 0.02)) * CELL, y + style.y * CELL)
            widest = min(0.8, 2 * style.x - 0.06) * CELL
            box = centred(text, *middle, height, style.stretch, widest)
            if style.has_shadow:
                below = (box[0], box[1] + 2, box[2], box[3] + 2)
                stamp(self.image, text.mask, below, shade(face, 40))
            stamp(self.image, text.mask, box, ink)
        text = glyph(style.value_font, str(value % NO_VALUE))
        height = style.value_height * CELL
        middle = (x + style.value_right * CELL - text.width * height / 2, y + style.value_y * CELL)
        box = centred(text, *middle, height, 1, CELL)
        if value != NO_VALUE:
            stamp(self.image, text.mask, box, mix(ink, face, style.value_fading))
        self.values.append((box, label))
        return label

    def corner(self) -> tuple[float, float]:
        return CELL * (random.randint(0, SIDE) + 0.5), CELL * (random.randint(0, SIDE) + 0.5)

    def outline(self) -> None:
        """The line around a word."""
        (x, y), out = self.corner(), uniform(0, 0.07) * CELL
        width, height = random.sample([CELL, CELL * random.randint(2, 5)], 2)
        box = (x - out, y - out, x + width + out, y + height + out)
        thickness = round(out + uniform(1, 3.5))
        ImageDraw.Draw(self.image).rounded_rectangle(box, 8, None, any_colour(), thickness)

    def bubble(self) -> None:
        """A move's score, near a corner of a tile."""
        reach, tallest = (0.3, 0.75) if chance(0.2) else (0.08, 0.58)
        x, y = (at + uniform(-0.22, reach) * CELL for at in self.corner())
        height = uniform(0.36, tallest) * CELL
        text = glyph(random.choice(PLAIN), str(random.randrange(random.choice([10, 99, 99, 130]))))
        width = max(height, (text.width * 0.55 + uniform(0.2, 0.45)) * height)
        box = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        colour = (215, 30, 35) if chance(0.5) else any_colour()
        rim = WHITE if chance(0.2) else None
        radius = min(height * uniform(0.3, 0.6), height / 2 - 2)
        ImageDraw.Draw(self.image).rounded_rectangle(box, radius, colour, rim, 2)
        ink = WHITE if brightness(colour) < 170 else BLACK
        stamp(self.image, text.mask, centred(text, x, y, 0.55 * height, 1, width), ink)
        for place, label in self.values:
            if overlap(place, box) > 0.6:
                label.value = HIDDEN_VALUE
            elif overlap(place, box) > 0.3 and label.value != HIDDEN_VALUE:
                label.value = UNTAUGHT
