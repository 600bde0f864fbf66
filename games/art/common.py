"""The fonts and the palette that every game gets."""
from .canvas import Canvas, moved, sheet
from .lettering import STROKES, emboss, glyph
from .palette import FIRE, GOLD, INK, RAMPS, RED, STEEL, Ramp


def font(face: Ramp, large: bool = False) -> Canvas:
    cells = []
    for character in STROKES:
        cell = Canvas(20, 21) if large else Canvas(10, 10)
        mask = glyph(character, 2.15, 2.2, 4, 3) if large else glyph(character, 1, 1, 2, 1)
        emboss(cell, moved(mask, 1, 1), face, (RED[2], RED[1]) if large else (INK,), 2 if large else 1)
        cells.append(cell)
    return sheet(cells, 10)


def pictures() -> dict[str, Canvas]:
    return {
        "palette.png": Canvas(8, len(RAMPS), lambda x, y: RAMPS[y][x]),
        "font_white.png": font((STEEL[7], STEEL[7], STEEL[6], STEEL[5])),
        "font_gold.png": font((GOLD[7], GOLD[6], GOLD[5], FIRE[5], FIRE[4])),
        "font_dim.png": font((STEEL[5], STEEL[5], STEEL[4])),
        "font_heading.png": font((GOLD[7], GOLD[6], GOLD[5], GOLD[5], FIRE[5], FIRE[4], FIRE[4]), large=True),
    }
