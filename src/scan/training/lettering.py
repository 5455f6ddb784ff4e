"""Free fonts, and text drawn in them at any size."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]

# The tests draw in Cantarell, Oxygen and Sora, so those stay out.
PLAIN = ["Roboto-Regular", "Roboto-Medium", "Roboto-Bold", "Roboto-Black", "Roboto-Light", "RobotoCondensed-Bold", "OpenSans-Regular", "OpenSans-Semibold", "OpenSans-Bold", "OpenSans-ExtraBold", "Inter-Regular", "Inter-Medium", "Inter-SemiBold", "Inter-Bold", "Inter-ExtraBold", "Lato-Regular", "Lato-Bold", "Lato-Black", "Manrope-Medium", "Manrope-Bold", "Manrope-ExtraBold", "LiberationSans-Regular", "LiberationSans-Bold", "NimbusSans-Regular", "NimbusSans-Bold", "NimbusSansNarrow-Bold", "DejaVuSans", "DejaVuSans-Bold", "Carlito-Bold", "Cabin-Bold", "ClearSans-Regular", "ClearSans-Medium", "ClearSans-Bold", "Karla-Bold", "LeagueSpartan-SemiBold", "Quicksand-Bold", "URWGothic-Demi", "PTS55F", "PTS75F", "PTC75F", "Dosis-Bold"]
# These have bars on I and J, as Wordfeud's tiles do.
BARRED = ["NotoMono-Regular", "NotoSansMono-Regular", "NotoSansMono-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold", "FiraCode-Regular", "FiraCode-Medium", "JetBrainsMono-Regular", "LiberationMono-Regular", "Go-Regular", "Go-Medium", "ClearSans-Regular", "B612-Regular", "RobotoSlab-Regular", "RobotoSlab-Bold"]
# In these a 1 stands on a slab, as in Crossplay's scores.
SLAB = ["RobotoSlab-Bold", "C059-Bold", "NimbusRoman-Bold", "DejaVuSans-Bold", "Lato-Bold", "Carlito-Bold"]
SIZE = 72


@cache
def font_file(name: str) -> Path:
    for path in Path("/usr/share/fonts").rglob(f"{name}.[ot]tf"):
        return path
    raise SystemExit(f"the font {name} is missing: docs/pictures.md lists the packages")


@dataclass(frozen=True)
class Glyph:
    """Ink, with its top and the advance to the next glyph in heights of a capital."""

    mask: Image.Image
    capital: int
    left: float
    top: float
    advance: float

    @property
    def width(self) -> float:
        return self.mask.width / self.capital

    @property
    def height(self) -> float:
        return self.mask.height / self.capital


@cache
def glyph(font_name: str, text: str) -> Glyph:
    font = ImageFont.truetype(font_file(font_name), SIZE)
    capital = -int(font.getbbox("H", anchor="ls")[1])
    sheet = Image.new("L", (SIZE * (len(text) + 2), SIZE * 3))
    ImageDraw.Draw(sheet).text((SIZE, 2 * SIZE), text, 255, font, anchor="ls")
    ink = sheet.getbbox() or (SIZE, SIZE, SIZE + 1, SIZE + 1)
    left, top = (ink[0] - SIZE) / capital, (ink[1] - 2 * SIZE + capital) / capital
    return Glyph(sheet.crop(ink), capital, left, top, font.getlength(text) / capital)


def narrowed(ink: Glyph, share: float) -> Glyph:
    mask = ink.mask.resize((round(ink.mask.width * share), ink.mask.height))
    return Glyph(mask, ink.capital, 0.06, ink.top, mask.width / ink.capital + 0.12)


def stamp(image: Image.Image, mask: Image.Image, box: Box, colour: Colour) -> None:
    size = (max(1, round(box[2] - box[0])), max(1, round(box[3] - box[1])))
    image.paste(colour, (round(box[0]), round(box[1])), mask.resize(size, Image.Resampling.BOX))


def centred(ink: Glyph, x: float, y: float, height: float, stretch: float, widest: float) -> Box:
    """Where the ink goes if a capital of this height has its middle at (x, y)."""
    width = min(ink.width * height * stretch, widest)
    top = y + (ink.top - 0.5) * height
    return (x - width / 2, top, x + width / 2, top + ink.height * height)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return (red, green, blue)


def any_colour() -> Colour:
    colour = (random.randrange(256), random.randrange(256), random.randrange(256))
    return mix(colour, random.choice([(0, 0, 0), (255, 255, 255)]), random.choice([0, 0, 0.6, 0.9]))


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def ink_for(ground: Colour, contrast: float) -> Colour:
    """A colour that can be read on the ground: mostly near black or white."""
    while True:
        end = random.choice([(0, 0, 0), (255, 255, 255)])
        ink = mix(any_colour(), end, random.choice([0, 0.7, 0.9, 1]))
        if abs(brightness(ink) - brightness(ground)) >= contrast:
            return ink
