"""The tilesets of the ground, 16 tiles to a row. Textures repeat every two cells, so most tiles come in four quarters.

Paths, sand and water go by their corners, as Tiled's terrain brush does: bits 1, 2, 4 and 8 of a tile's shape are its
top left, top right, bottom left and bottom right.
"""
import math
from collections.abc import Callable

from ..canvas import CLEAR, Canvas, box, faint, oval, sheet
from ..landscape import foliage
from ..palette import BLUE, BROWN, GOLD, GREEN, NIGHT, PINK, PURPLE, SKIN, STEEL, TEAL, WHITE, Ramp, lighter, tone
from ..shading import ball, chance, plate
from .shadow import SHADE

WATER, FLOOR, SPECKS, SHADOW = 0, 64, 68, 76  # both sets. Water has four frames of 16 shapes
PATH, SAND, CLIFF, FALLS, BRIDGE = 80, 144, 208, 220, 224  # the island's
CAP, FACE, CARPET = 80, 96, 100  # the temple's
Shader = Callable[[int, int, float], int]  # from a place in the texture, and how far inside the terrain it is


def terrain(shape: int, quarter: int, shader: Shader) -> Canvas:
    def paint(x: int, y: int) -> int:
        u, v = (x + 0.5) / 16, (y + 0.5) / 16
        inside = sum((shape >> bit & 1) * (u if bit & 1 else 1 - u) * (v if bit & 2 else 1 - v) for bit in range(4))
        wobble = 0.04 * math.sin(math.tau * (u + v)) + 0.03 * math.sin(math.tau * (2 * u - v))
        return shader(x + quarter % 2 * 16, y + quarter // 2 * 16, 16 * (inside - 0.5 + wobble))
    return Canvas(16, 16, paint)


def cut(picture: Canvas) -> list[Canvas]:
    def cell(left: int, top: int) -> Canvas:
        return Canvas(16, 16, lambda x, y: picture.get(left + x, top + y))
    return [cell(left, top) for top in range(0, picture.height, 16) for left in range(0, picture.width, 16)]


def water(frame: int, shades: Ramp, bank: int) -> Shader:
    def shader(x: int, y: int, depth: float) -> int:
        tide = 2.2 + 0.9 * math.sin(math.tau * frame / 4)
        if depth < tide + 1.2:
            return CLEAR if depth < -1.2 else bank if depth < 0.3 else shades[4] if depth > tide else shades[3]
        ripple = any(y % 16 == row - (1 < (x - left) % 16 < 4) and (x - left) % 16 < (3, 5, 6, 5)[(frame + row) % 4]
                     for left, row in ((2, 4), (10, 10)))
        return shades[(depth < 6.2) + ripple]
    return shader


def earth(shades: Ramp, edge: int) -> Shader:
    def shader(x: int, y: int, depth: float) -> int:
        depth += 2 * chance(x, y // 2, 3) - 1
        if depth < 1.4:
            return CLEAR if depth < -1 else edge if depth < 0.2 else shades[0]
        return shades[0 if chance(x // 2, y, 5) < 0.035 else 2 if chance(x // 2, y + 1, 5) < 0.035 else 1]
    return shader


def grass() -> Canvas:
    canvas = Canvas(32, 32, GREEN[4])
    for i, (x, y) in enumerate(((3, 4), (19, 2), (11, 13), (26, 11), (4, 22), (20, 20), (13, 28), (27, 27))):
        canvas.paste(Canvas.from_text("a.a .a." if i % 3 else "a..a .aa.", {"a": GREEN[5 if i % 2 else 3]}), x, y)
    return canvas


def flowers(petals: int, seed: int) -> Canvas:
    canvas = Canvas(16, 16)
    rows = ".p. pcp .p. gg." if petals != CLEAR else "l...l gl.lg .glg. .ggg."
    for x, y in ((1, 1 + seed), (9, 4 - seed), (5 + seed, 10)):
        canvas.paste(Canvas.from_text(rows, {"p": petals, "c": GOLD[4], "g": GREEN[3], "l": GREEN[5]}), x, y)
    return canvas


def shadows() -> list[Canvas]:
    """Below a wall, right of one, in the corner between two, and past a corner."""
    return [Canvas(16, 16, lambda x, y: faint(SHADE, (0.375, 0.25, 0, 0)[(y, x, min(x, y), max(x, y))[kind] // 4]))
            for kind in range(4)]


def cliff() -> Canvas:
    canvas = Canvas(64, 48, BROWN[2], wrap=True)
    for row in range(4, -1, -1):
        for column in range(4):
            x, y = 16 * column + 8 * row + 5 * chance(column, row), 9 * row + 5
            stone = oval(x, y, 9, 7.5) & box(int(x) - 7, y - 6, 15, 13)
            plate(canvas, stone, (*BROWN[2:7], SKIN[6]), 0.68 - 0.08 * row + 0.12 * chance(row, column, 2), 0.3)
    for x in range(0, 64, 16):
        foliage(canvas, x, 0, 11, 6 + 4 * chance(x, 0), GREEN[1:6], 3, x)
    return canvas


def falls(frame: int) -> Canvas:
    return Canvas(16, 16, lambda x, y: tone(BLUE[4:], ((y - 4 * frame + int(16 * chance(x // 2, 0))) % 16 / 16) ** 2))


def bridge() -> Canvas:
    canvas = Canvas(16, 32)
    for x in range(0, 16, 4):
        plate(canvas, box(x, 3, 4, 26), BROWN[3:], 0.5 + 0.2 * chance(x, 0), 0.1, False)
    canvas.rect(0, 29, 16, 3, faint(SHADE, 0.375))
    for y in (0, 24):
        canvas.relight(box(0, y + 4, 16, 1), -2)
        plate(canvas, box(0, y + 1, 16, 3), BROWN[2:7], seam=False)
        plate(canvas, box(6, y, 4, 6), BROWN[2:], seam=False)
    return canvas


def waters(shades: Ramp, bank: int) -> list[Canvas]:
    return [terrain(shape, 0, water(frame, shades, bank)) for frame in range(4) for shape in range(16)]


def island() -> Canvas:
    specks = [flowers(petals, i % 3) for i, petals in enumerate((WHITE, GOLD[6], PINK[6], BLUE[6], *[CLEAR] * 4))]
    path, sand = earth(BROWN[5:], GREEN[3]), earth((SKIN[5], SKIN[6], SKIN[7]), GREEN[5])
    return sheet([*waters((BLUE[3], BLUE[4], BLUE[5], TEAL[5], WHITE), BROWN[5]), *cut(grass()), *specks, *shadows(),
                  *(terrain(shape, part, shader) for shader in (path, sand)
                    for part in range(4) for shape in range(16)),
                  *cut(cliff()), *map(falls, range(4)), *cut(bridge())], 16)


def flagstones() -> Canvas:
    canvas = Canvas(32, 32, NIGHT[3])
    for i, (x, y, width, height) in enumerate(((0, 0, 16, 16), (16, 0, 16, 8), (16, 8, 16, 16), (0, 16, 16, 16),
                                               (16, 24, 16, 8))):
        canvas.rect(x, y, width - 1, height - 1, NIGHT[4])
        canvas.rect(x + 1, y, width - 3 - i, 1, NIGHT[5])
        canvas.rect(x, y + 1, 1, height // 2, NIGHT[5])
    canvas.fill({(x, y) for x, y in box(0, 0, 32, 32) if chance(x, y, 8) < 0.025}, NIGHT[3])
    return canvas


def litter(kind: int) -> Canvas:
    """Moss, rubble and toadstools."""
    canvas = Canvas(16, 16)
    for i in range(3):
        x, y = 3 + int(10 * chance(i, kind)), 4 + 4 * i
        if kind < 3:
            canvas.fill({(a, b) for a, b in oval(x, y, 3, 2) if chance(a, b, kind) < 0.7}, TEAL[2 - i % 2])
        elif kind < 7:
            canvas.rect(x, y + 1, 3, 1, NIGHT[2])
            ball(canvas, x + 1, y, 1.8, 1.3, NIGHT[4:])
        else:
            canvas.paste(Canvas.from_text(".ab. abbb .c..", {"a": TEAL[7], "b": TEAL[5], "c": STEEL[4]}), x - 2, y - 2)
    return canvas


def cap(open_sides: int) -> Canvas:
    """The top of a wall. The bits are for above, right, below and left."""
    def paint(x: int, y: int) -> int:
        edge = min(far if open_sides >> side & 1 else 16 for side, far in enumerate((y, 15 - x, 15 - y, x)))
        return (NIGHT[1], TEAL[4], TEAL[3], TEAL[3], TEAL[1])[edge] if edge < 5 else NIGHT[1]
    return Canvas(16, 16, paint)


def wall_face() -> Canvas:
    canvas = Canvas(32, 32, TEAL[0], wrap=True)
    for row in range(3):
        for x in (0, 16):
            plate(canvas, box(x + row % 2 * 8, 10 + 7 * row, 15, 6), TEAL[:5], 0.62 - 0.12 * row, 0.1, False)
    meander = Canvas.from_text("ggggggg. g.....g. g.ggg.g. g.g...g. g.ggggg. g....... gggggggg", {"g": GOLD[3]})
    canvas.rect(0, 0, 32, 9, TEAL[1])
    for x in range(0, 32, 8):
        canvas.paste(meander, x, 1)
    return canvas


def carpet() -> Canvas:
    def paint(x: int, y: int) -> int:
        edge, diamond = min(x, 31 - x), abs(x - 15.5) + abs(y - 7.5)
        if edge < 5:
            return (CLEAR, NIGHT[2], PINK[2], GOLD[3], PINK[1])[edge]
        return GOLD[3] if diamond < 3 else lighter(PINK[2], -(6 < diamond < 8)) if x % 2 or y % 2 else PURPLE[2]
    return Canvas(32, 16, paint)


def temple() -> Canvas:
    return sheet([*waters(TEAL[3:], NIGHT[2]), *cut(flagstones()), *map(litter, range(8)), *shadows(),
                  *map(cap, range(16)), *cut(wall_face()), *cut(carpet())], 16)
