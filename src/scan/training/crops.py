"""Labelled crops of drawings, with the noise of real pictures."""

import io
import random
import string
from collections.abc import Iterator
from random import uniform

from PIL import Image, ImageDraw, ImageFilter

from boards import (
    CELL,
    NO_DIGIT,
    NO_SQUARE,
    NO_VALUE,
    SIDE,
    TILE,
    Board,
    Label,
    chance,
    shade,
)
from lettering import PLAIN, SLAB, Box, any_colour, centred, glyph, ink_for, mix, narrowed, stamp

# These are also in src/scan/model.rs: a crop's pixels each way, and its side in squares of a
# board, in heights of a bare letter, and in heights of a digit.
CROP = 32
SQUARE_SPAN, LETTER_SPAN, DIGIT_SPAN = 1.1, 2.0, 1.8

Sample = tuple[Image.Image, Label]


class Screenshot:
    """A drawing after it has been scaled, and perhaps blurred and compressed."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        filters = [Image.Resampling.LANCZOS, Image.Resampling.BILINEAR, Image.Resampling.BOX]
        size = (round(image.width * scale), round(image.height * scale))
        self.scales = (size[0] / image.width, size[1] / image.height)
        image = image.resize(size, random.choice(filters))
        if chance(0.1):
            image = image.filter(ImageFilter.GaussianBlur(uniform(0.3, 0.9) * scale))
        if chance(0.5):
            file = io.BytesIO()
            image.save(file, "JPEG", quality=random.randint(35, 92))
            image = Image.open(file).convert("RGB")
        self.image = image

    def crop(self, x: float, y: float, side: float, jitter: float) -> Image.Image:
        x, y = (at + random.gauss(0, jitter) * side for at in (x, y))
        half = side / 2 * (1 + random.gauss(0, jitter))
        across, down = self.scales
        box = (
            max((x - half) * across, 0),
            max((y - half) * down, 0),
            min((x + half) * across, self.image.width),
            min((y + half) * down, self.image.height),
        )
        return self.image.resize((CROP, CROP), Image.Resampling.BILINEAR, box)


def squares() -> Iterator[Sample]:
    board = Board()
    shot = Screenshot(board.image, random.choice([uniform(0.3, 0.6), uniform(0.5, 1)]))
    for (x, y), label in board.labels.items():
        yield shot.crop(x, y, CELL * SQUARE_SPAN, 0.025), label
    # What a grid in the wrong place, or of the wrong size, would show.
    x, y = (CELL * random.randint(2, SIDE - 2) for _ in "xy")
    slip = random.sample([uniform(0.33, 0.67), uniform(0, 1)], 2)
    span = random.choice([1, 1, 0.5, 2]) * SQUARE_SPAN
    yield shot.crop(x + slip[0] * CELL, y + slip[1] * CELL, CELL * span, 0), Label(NO_SQUARE)


def bare_letters() -> Iterator[Sample]:
    """Letterpress's tiles, which tilt as they wiggle."""
    font, ground = random.choice(PLAIN), any_colour()
    for letter in random.sample(range(26), 6):
        image = Image.new("RGB", (96, 96), ground)
        text = glyph(font, string.ascii_uppercase[letter])
        box = centred(text, 48, 48, 32, uniform(0.9, 1.15), 60)
        stamp(image, text.mask, box, ink_for(ground, 50))
        image = image.rotate(random.gauss(0, 7), Image.Resampling.BILINEAR, fillcolor=ground)
        shot = Screenshot(image, uniform(0.4, 1))
        yield shot.crop(48, 48, 32 * LETTER_SPAN, 0.04), Label(TILE, letter, NO_VALUE)


def any_word() -> str:
    number = str(random.randrange(random.choice([10, 100, 700])))
    word = "".join(random.choices(string.ascii_lowercase + "eeaoolltsi", k=random.randint(2, 6)))
    odd = random.choice([f"({number}p)", f"{number}%", f"{number}:{number}", *"<>←⋮•+?★☰✕↑"])
    return random.choices([number, word, word.title(), word.upper(), odd], [10, 2, 2, 1, 2])[0]


def text_and_furniture() -> Iterator[Sample]:
    """A line of the text around a board: its digits, its other marks, and what is no square."""
    ground, font, height = any_colour(), random.choice(PLAIN), 28
    image = Image.new("RGB", (640, 160), ground)
    pen, ink = ImageDraw.Draw(image), ink_for(ground, 60)
    for _ in range(random.randrange(3)):
        edge = uniform(0, 56)
        band = (0, 0, 640, edge) if chance(0.5) else (0, 160 - edge, 640, 160)
        pen.rectangle(band, random.choice([any_colour(), shade(ground, 20)]))
    one = glyph(font, "1")
    if chance(0.3):
        one = narrowed(glyph(random.choice(SLAB), "1"), uniform(0.6, 1))
    marks: list[tuple[str, Box]] = []
    x, stretch, spacing = 50.0, uniform(0.88, 1.1), uniform(-0.1, 0.08)
    while x < 440:
        word = any_word()
        glyphs = [glyph(font if mark.isascii() else "DejaVuSans", mark) for mark in word]
        glyphs = [one if mark == "1" else each for mark, each in zip(word, glyphs, strict=True)]
        colour = ink
        if word.isdigit() and chance(0.25):
            # The count of the bag is on a badge.
            width = sum(each.advance + spacing for each in glyphs) * height * stretch
            margin, badge = uniform(0.25, 0.6) * height, ink_for(ground, 30)
            x += margin
            box = (x - margin, 66 - margin, x + width + margin, 94 + margin)
            pen.rounded_rectangle(box, uniform(0.3, 1) * (margin + 2), badge)
            colour = ink_for(badge, 70)
        for mark, each in zip(word, glyphs, strict=True):
            left, top = x + each.left * height * stretch, 66 + each.top * height
            box = (left, top, left + each.width * height * stretch, top + each.height * height)
            stamp(image, each.mask, box, colour)
            marks.append((mark, box))
            x += (each.advance + spacing) * height * stretch
        x += height * (uniform(0.25, 0.5) if chance(0.4) and colour == ink else uniform(1, 2))
    if chance(0.4):
        # A name above or below.
        name = glyph(font, random.choice(["You", "Computer", "Solo Play", "Maria K", "letters"]))
        middle = (uniform(100, 400), 80 + random.choice([-1, 1]) * uniform(1.35, 1.8) * height)
        stamp(image, name.mask, centred(name, *middle, height, 1, 640), mix(ink, ground, 0.2))
    shot = Screenshot(image, random.choice([uniform(0.26, 0.5), uniform(0.4, 1)]))
    for mark, (left, top, right, bottom) in marks:
        if bottom - top > 0.6 * height and right < 600:
            digit = int(mark) if mark in string.digits else NO_DIGIT
            middle = ((left + right) / 2, (top + bottom) / 2)
            yield shot.crop(*middle, (bottom - top) * DIGIT_SPAN, 0.03), Label(digit=digit)
            if mark in "oO0DQ" and chance(0.5):
                # A hole has an outline too.
                side = (bottom - top) * DIGIT_SPAN * uniform(0.5, 0.7)
                yield shot.crop(*middle, side, 0.03), Label(digit=NO_DIGIT)
    for _ in range(3):
        side = uniform(30, 130)
        y = uniform(side / 2, 160 - side / 2)
        is_text = abs(y - 80) < 25
        label = Label(NO_SQUARE) if is_text else Label(NO_SQUARE, digit=NO_DIGIT)
        if side > 80 or not is_text:
            yield shot.crop(uniform(70, 570), y, side, 0), label


def samples() -> Iterator[Sample]:
    while True:
        yield from random.choices([squares, bare_letters, text_and_furniture], [10, 3, 8])[0]()
