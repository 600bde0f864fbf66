"""Small things that become actors, in cells of 32×40."""
from ..canvas import Canvas, box, oval, polygon, sheet
from ..palette import BROWN, GOLD, GREEN, INK, NIGHT, PURPLE, RED, STEEL, STONE, TEAL
from ..shading import ball, plate, tube
from .shadow import shadowed


def hearth() -> Canvas:
    canvas = Canvas(32, 40)
    canvas.fill(oval(16, 32, 9, 4), STONE[1])
    for x, y in ((12, 28), (20, 28), (7, 31), (25, 31), (10, 35), (22, 35), (16, 36)):
        ball(canvas, x, y, 3, 2.3, STONE[3:], 0)
    for way in (-1, 1):
        tube(canvas, (16 - way * 5, 33), (16 + way * 3, 29), 1.6, 1.6, BROWN[1:6], 0)
    return shadowed(canvas.outlined(), 14, 5)


def brazier() -> Canvas:
    canvas = Canvas(32, 40)
    for x in (10, 22, 16):
        tube(canvas, (16, 26), (x, 34 + (x == 16)), 1.3, 1.3, GOLD[1:6])
    ball(canvas, 16, 23, 8, 5.5, GOLD[1:7])
    canvas.fill(oval(16, 20.5, 8, 3), GOLD[5])
    canvas.fill(oval(16, 20.5, 6, 2), STONE[1])
    return shadowed(canvas.outlined(), 10)


def tablet() -> Canvas:
    canvas = Canvas(32, 40)
    plate(canvas, oval(16, 21, 7, 5) | box(9, 21, 14, 15), STONE[3:], 0.6)
    canvas.fill({(x, y) for x in range(12, 20) for y in (21, 24, 27, 30) if (x * y) % 5}, STONE[3])
    return shadowed(canvas.outlined(), 11)


def gate() -> Canvas:
    canvas = Canvas(32, 40)
    for x in (0, 16):
        plate(canvas, box(x, 0, 16, 38), GOLD[:6], 0.5, seam=False)
        canvas.fill({(x + i, y) for i in (3, 12) for y in range(4, 37, 5)}, GOLD[5])
    canvas.fill(oval(16, 21, 8, 8), NIGHT[2])
    for across, down in ((16, 17), (12.5, 23.5), (19.5, 23.5)):
        ball(canvas, across, down, 2.6, 2.6, TEAL[3:])
    return canvas


def chest(is_open: bool) -> Canvas:
    canvas = Canvas(32, 40)
    plate(canvas, box(7, 27, 18, 9), RED[1:5], 0.5)
    plate(canvas, box(7, 17 if is_open else 21, 18, 7), RED[1:6], 0.2 if is_open else 0.7)
    canvas.fill({(x, y) for x, y in canvas.opaque() if x in (9, 10, 21, 22)}, lambda x, _: GOLD[4 + x % 2])
    canvas.rect(*((8, 24, 16, 4, INK) if is_open else (14, 26, 4, 4, GOLD[6])))
    return shadowed(canvas.outlined(), 13)


def bud() -> Canvas:
    canvas = Canvas(32, 40)
    for way in (-1, 1):
        plate(canvas, polygon([(16, 36), (16 + way * 9, 28), (16 + way * 7, 35)]), TEAL[2:6], seam=False)
    tube(canvas, (16, 35), (16, 26), 1, 1, GREEN[1:4], 0)
    tube(canvas, (16, 24), (16, 19), 3.2, 1, PURPLE[3:])
    return shadowed(canvas.outlined(), 9)


def lamp() -> Canvas:
    canvas = Canvas(32, 40)
    tube(canvas, (16, 34), (16, 14), 2, 1.2, STEEL[1:5])
    plate(canvas, box(12, 33, 8, 3), STEEL[1:5], seam=False)
    canvas.rect(13, 7, 6, 7, lambda x, _: GOLD[7 if 14 < x < 17 else 5])
    plate(canvas, polygon([(10, 8), (16, 2), (22, 8)]) | box(12, 14, 8, 2), STEEL[1:5], seam=False)
    return shadowed(canvas.outlined(), 7)


def things() -> Canvas:
    """In the order of `enum thing` in art.h."""
    return sheet([hearth(), brazier(), tablet(), gate(), chest(False), chest(True), bud(), lamp()])
