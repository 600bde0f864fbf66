"""What stands on the ground: tall tiles of 48×64, and buildings of 96×88."""
from ..canvas import Canvas, box, faint, line, oval, polygon, sheet
from ..landscape import foliage
from ..palette import BLUE, BRICK, BROWN, FIRE, GOLD, GREEN, NIGHT, PINK, STEEL, STONE, TEAL, WHITE, Ramp, tone
from ..shading import ball, chance, plate, tube
from .shadow import SHADE, shadowed

CLAY = (BRICK[2], *FIRE[2:5], BRICK[6])
BLOSSOM = (GREEN[2], *PINK[2:7])
MARBLE = (STEEL[3], STEEL[4], STEEL[5], STEEL[6], WHITE)


def tree(leaves: Ramp, fruit: Ramp) -> Canvas:
    canvas = Canvas(48, 64)
    for start, end, thick, thin in (((23, 54), (18, 58), 3, 1.5), ((25, 54), (30, 58), 3, 1.5),
                                    ((24, 56), (24, 36), 4, 3)):
        tube(canvas, start, end, thick, thin, BROWN[1:7], 0)
    canvas.relight(box(0, 0, 48, 50), -2)
    foliage(canvas, 24, 28, 20, 18, leaves, 4.5, len(fruit))
    for i in range(6 if fruit else 0):
        ball(canvas, 11 + 5 * i, 20 + 18 * chance(i, 1, 4), 1.8, 1.8, fruit)
    return shadowed(canvas.outlined(GREEN[0]), 20, 8, 3)


def cypress() -> Canvas:
    canvas = Canvas(48, 64)
    tube(canvas, (24, 58), (24, 46), 2.4, 2, BROWN[1:6], 0)
    for y, radius in ((43, 8), (32, 7), (22, 5.5), (13, 3)):
        foliage(canvas, 24, y, radius, 10, (GREEN[0], TEAL[1], GREEN[2], GREEN[3], GREEN[4]), 2.6, y)
    return shadowed(canvas.outlined(GREEN[0]), 13, 5, 3)


def shaft(canvas: Canvas, x: int, top: int, foot: int, stone: Ramp, capital: bool = True) -> None:
    plate(canvas, box(x - 8, foot - 6, 16, 6), stone, 0.5, seam=False)
    levels = (0.5, 0.8, 1, 0.6, 0.9, 0.75, 0.4, 0.65, 0.5, 0.2, 0.35, 0.1)
    for i, level in enumerate(levels):
        start = top if capital else top + int(5 * chance(i // 2, top))
        canvas.rect(x - 6 + i, start, 1, foot - 4 - start, tone(stone, level))
    if capital:
        canvas.relight(box(x - 6, top + 6, 12, 2), -1)
        plate(canvas, box(x - 8, top, 16, 6), stone, 0.65, seam=False)


def column(stone: Ramp, top: int) -> Canvas:
    canvas = Canvas(48, 64)
    shaft(canvas, 24, top, 60, stone, top < 30)
    return shadowed(canvas.outlined(NIGHT[1]), 14, 5, 3)


def rock() -> Canvas:
    canvas = Canvas(48, 64)
    for x, y, width, height in ((23, 52, 8.5, 7.5), (29, 56, 5, 4), (18, 57, 4, 3)):
        canvas.relight(oval(x, y, width + 1, height + 1), -1)
        ball(canvas, x, y, width, height, STONE[3:], 0.1, 0.3)
    return shadowed(canvas.outlined(STONE[1]), 13, 5, 2)


def bush() -> Canvas:
    canvas = Canvas(48, 64)
    foliage(canvas, 24, 53, 7, 6.5, GREEN[2:], 2.6)
    canvas.fill({(21, 51), (27, 53), (23, 56)}, PINK[4])
    return shadowed(canvas.outlined(GREEN[1]), 10)


def fence() -> Canvas:
    canvas = Canvas(48, 64)
    canvas.rect(16, 59, 16, 3, faint(SHADE, 0.25))
    for y in (49, 54):
        canvas.rect(16, y, 16, 3, lambda _, j: BROWN[(6, 4, 2)[(j - 49) % 5]])
    plate(canvas, box(22, 46, 4, 14), BROWN[2:], 0.6)
    return canvas


def pot() -> Canvas:
    canvas = Canvas(48, 64)
    ball(canvas, 24, 54, 6.5, 6, (*FIRE[1:6], GOLD[6]))
    canvas.fill({(x, y) for x, y in canvas.opaque() if y in (53, 56) or y in (54, 55) and (x + y) % 3 == 0}, NIGHT[1])
    canvas.fill(oval(24, 47.5, 4.5, 2.5), FIRE[4])
    canvas.fill(oval(24, 47.5, 2.8, 1.2), FIRE[0])
    return shadowed(canvas.outlined(), 9)


def tall() -> Canvas:
    """In the order of TALL in maps.py."""
    return sheet([tree(GREEN[1:7], FIRE[3:]), tree((GREEN[0], TEAL[1], GREEN[2], GREEN[3], GREEN[4], GREEN[5]), ()),
                  cypress(), column(MARBLE, 20), column(MARBLE, 38), column(TEAL[1:6], 16), rock(), bush(),
                  fence(), pot()])


def cast_shadow(figure: Canvas, left: int, right: int) -> Canvas:
    canvas = Canvas(96, 88)
    for grow, opacity in ((2, 0.25), (0, 0.375)):
        canvas.fill(polygon([(left, 84), (right, 48), (right + 5 + grow, 54), (right + 5 + grow, 86 + grow),
                             (left + 3, 86 + grow)]), faint(SHADE, opacity))
    canvas.paste(figure.outlined(NIGHT[1]))
    return canvas


def house(domed: bool) -> Canvas:
    canvas = Canvas(96, 88)
    canvas.rect(18, 52, 60, 32, lambda x, y: MARBLE[
        2 if y < 57 or y > 81 else 3 if chance(x // 3, y // 2) < 0.1 or x > 74 else 4])
    if domed:
        plate(canvas, box(16, 30, 64, 24), MARBLE, 0.85, 0.1)
        canvas.rect(20, 33, 56, 17, lambda x, y: MARBLE[2 if y < 35 or x < 22 else 3])
        canvas.fill(oval(51, 42, 18, 7), MARBLE[2])
        dome = Canvas(96, 44)
        ball(dome, 48, 36, 16, 19, BLUE[1:7], 0.3, 0.5)
        tube(dome, (48, 17), (48, 13), 1.5, 1, GOLD[3:])
        canvas.paste(dome)
        plate(canvas, box(31, 43, 34, 4), MARBLE, 0.8, seam=False)
    else:
        for row in range(4, -1, -1):
            for x in range(15, 81, 6):
                tube(canvas, (x + 3, 26 + 6 * row), (x + 3, 29 + 6 * row), 3, 3.2, CLAY, 0.1)
        plate(canvas, box(62, 16, 9, 15), MARBLE, 0.75)
        canvas.rect(64, 17, 5, 2, NIGHT[2])
    plate(canvas, oval(48, 68, 7, 6) | box(41, 68, 14, 16), BLUE[1:6], 0.55)
    canvas.relight(box(45, 64, 1, 20) | box(50, 64, 1, 20), -1)
    canvas.put(52, 74, GOLD[5])
    for x in (24, 62):
        plate(canvas, box(x, 62, 11, 11), BLUE[1:6], 0.6)
        canvas.rect(x + 2, 64, 7, 7, lambda i, j: BLUE[2] if i in (29, 67) or j == 67 else GOLD[5 + (j < 67)])
    foliage(canvas, 19, 72, 4, 11, BLOSSOM, 2.2)
    foliage(canvas, 22, 57, 9, 4, BLOSSOM, 2.2)
    return cast_shadow(canvas, 18, 78)


def portico() -> Canvas:
    canvas = Canvas(96, 88)
    canvas.rect(10, 30, 76, 44, lambda x, y: STEEL[2 if y % 8 == 0 or (x + y // 8 * 8) % 16 == 0 or y < 40 else 3])
    canvas.rect(34, 50, 28, 24, NIGHT[0])
    for step in range(3):
        plate(canvas, box(8 - 2 * step, 72 + 4 * step, 80 + 4 * step, 4), MARBLE, 0.6, seam=False)
    for x in (15, 29, 67, 81):
        shaft(canvas, x, 33, 75, MARBLE)
    plate(canvas, box(5, 25, 86, 9), MARBLE, 0.7)
    canvas.rect(8, 28, 80, 3, lambda x, _: BLUE[3] if x % 8 < 5 else MARBLE[3])
    plate(canvas, polygon([(2, 26), (48, 3), (94, 26)]), MARBLE, 0.8)
    canvas.fill(polygon([(16, 23), (48, 8), (80, 23)]), BLUE[2])
    canvas.fill(oval(48, 16.5, 5, 5) - oval(51, 15, 4, 4), GOLD[5])
    return cast_shadow(canvas, 4, 88)


def well(frame: int) -> Canvas:
    """Dry in frame 0, and then full, with the moon in it."""
    canvas = Canvas(96, 88)
    for y in range(75, 64, -1):
        canvas.fill(oval(48, y, 17, 9), lambda i, j: tone(MARBLE, 0.75 - abs(i - 42) / 32 - 0.3 * (
            (j + (i - 48) ** 2 // 40) % 5 == 0 or (i + (j + (i - 48) ** 2 // 40) // 5 * 4) % 8 == 0)))
    canvas.fill(oval(48, 65, 17, 9), lambda x, y: MARBLE[3 if (x // 5 + y // 4) % 3 == 0 else 4])
    canvas.fill(oval(48, 65, 13, 6), STEEL[3])
    canvas.fill(oval(48, 65, 13, 6) & oval(48, 67 if frame else 69, 13, 6), BLUE[4] if frame else NIGHT[1])
    if frame:
        canvas.fill({(x + (y + frame) % 2, y) for x, y in oval(47, 66, 5, 3)}, GOLD[7])
    for x in (32, 64):
        tube(canvas, (x, 64), (x, 42), 1.8, 1.8, BROWN[2:7], 0)
    tube(canvas, (30, 43), (66, 43), 2, 2, BROWN[2:7], 0)
    canvas.fill(line((48, 41), (48, 50)) | box(46, 41, 5, 4), BROWN[7])
    plate(canvas, box(45, 50, 7, 6), GOLD[1:6], seam=False)
    return shadowed(canvas.outlined(NIGHT[1]), 23, 9, 3)


def boat() -> Canvas:
    canvas = Canvas(96, 88)
    for y, color in ((77, BLUE[2]), (75, BLUE[3]), (73, FIRE[3]), (71, WHITE)):
        canvas.fill(oval(48, y, 22 - (y - 71) / 2, 7), color)
    canvas.fill(oval(48, 71, 19, 5), lambda x, y: BROWN[6 if abs(x - 48) in (6, 7, 8) else 3 + (y > 69)])
    return shadowed(canvas.outlined(NIGHT[1]), 24, 7, 2)


def buildings() -> Canvas:
    """In the order of BUILDINGS in maps.py."""
    return sheet([house(False), house(True), portico(), boat(), *map(well, range(3))])
