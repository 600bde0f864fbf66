"""Animals and other foes, facing right, with four frames each."""
import math

from ..canvas import Canvas, line, oval, polygon, sheet
from ..palette import BROWN, FIRE, GOLD, INK, PINK, RED, STEEL, STONE, TEAL, WHITE, Ramp
from ..shading import ball, plate, tube
from .shadow import LIFT, shadowed


def quadruped(canvas: Canvas, size: float, frame: int, coat: Ramp, girth: float, gloss: float = 0) -> float:
    """Draws legs and a trunk, and returns the y of the back's middle."""
    x, ground = canvas.width / 2, canvas.height - LIFT - size
    y = ground - 7 * size - frame % 2
    for near in (False, True):
        for hip in (-6, 3):
            stride = 3 * math.sin(math.pi * (frame / 2 + near + (hip > 0))) + (0.8 if near else -0.8)
            tube(canvas, (x + hip * size, y + size), (x + (hip + stride) * size, ground - 1 + near), 2.1 * size,
                 1.1 * size, coat if near else coat[:3], gloss)
    tube(canvas, (x - 6 * size, y), (x + 2 * size, y - size), girth * size, (girth + 0.8) * size, coat, gloss)
    return y


def wolf(frame: int) -> Canvas:
    canvas, coat = Canvas(32, 32), STEEL[2:8]
    tube(canvas, (8, 18), (3, 14 + frame % 2 * 2), 1.4, 2.2, coat, 0)
    y = quadruped(canvas, 1, frame, coat, 3.4)
    for x in (19, 22):
        canvas.fill(polygon([(x, y - 6), (x + 1, y - 13), (x + 4, y - 6)]), coat[1 + (x < 20)])
    ball(canvas, 22, y - 4, 4.6, 4.2, coat, 0)
    tube(canvas, (25, y - 3), (29, y - 2), 2.2, 1.5, STEEL[4:], 0)
    canvas.rect(29, int(y) - 4, 2, 2, INK)
    canvas.rect(23, int(y) - 6, 2, 2, FIRE[5])
    canvas.fill(line((24, y - 1), (28, y - 1)), RED[2])
    return shadowed(canvas.outlined(), 12, shift=0)


def goat(frame: int) -> Canvas:
    canvas, coat = Canvas(32, 32), (*STONE[4:], WHITE, WHITE)
    y = quadruped(canvas, 0.9, frame, coat, 3.8)
    tube(canvas, (8, y - 3), (6, y - 5), 1.2, 1, coat, 0)
    tube(canvas, (21, y - 9), (17, y - 12), 1.3, 0.8, BROWN[3:], 0)
    tube(canvas, (19, y - 2), (21, y - 6), 2.4, 2.6, coat, 0)
    tube(canvas, (22, y - 6), (25, y - 4), 3, 1.9, coat, 0)
    canvas.rect(23, int(y) - 7, 1, 2, INK)
    canvas.rect(24, int(y) - 2, 2, 3, STONE[6])
    canvas.rect(20, int(y) - 1, 2, 2, GOLD[5])
    return shadowed(canvas.outlined(), 10, shift=0)


def crab(frame: int) -> Canvas:
    canvas, shell = Canvas(32, 32), (*RED[2:6], FIRE[5])
    for way in (-1, 1):
        for leg in range(3):
            canvas.fill(line((15.5 + way * 5, 23 + leg), (15.5 + way * (10 - leg), 23 + 2 * leg + (frame + leg) % 2)),
                        RED[3])
        lift = (frame + way) % 4 // 2 * 2
        tube(canvas, (16 + way * 5, 21), (16 + way * 9, 18 - lift), 1, 1, shell)
        ball(canvas, 16 + way * 9, 16 - lift, 3, 3.4, shell)
        canvas.rect(16 + way * 9 - (way > 0), 13 - lift, 1, 3, INK)
    ball(canvas, 16, 23, 7, 4.4, shell)
    for x in (12, 17):
        canvas.rect(x, 17, 3, 4, WHITE)
        canvas.rect(x + 1, 18, 1, 2, INK)
    return shadowed(canvas.outlined(), 10, shift=0)


def slime(frame: int) -> Canvas:
    canvas, squash = Canvas(32, 32), (0, 1.2, 0, -1.2)[frame]
    ball(canvas, 16, 23 + squash, 7.5 + squash, 6 - squash, PINK[2:], 0.5)
    for x in (14, 19):
        canvas.rect(x, 21 + round(squash), 2, 3, INK)
        canvas.put(x, 21 + round(squash), WHITE)
    return shadowed(canvas.outlined(), 10, shift=0)


def blade(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    turns = [math.tau * (i + frame / 2) / 12 for i in range(12)]
    plate(canvas, polygon([(16 + (6, 12)[i % 2] * math.cos(turn), 20 + (4.5, 9)[i % 2] * math.sin(turn))
                           for i, turn in enumerate(turns)]), STEEL[3:])
    ball(canvas, 16, 19, 4, 3.5, GOLD[2:])
    return shadowed(canvas.outlined(), 11, shift=0)


def beasts() -> Canvas:
    """In the order of `enum beast` in art.h."""
    return sheet([draw(frame) for draw in (wolf, crab, slime, blade, goat) for frame in range(4)], 4)


def bronze_bull(frame: int, dazed: bool) -> Canvas:
    canvas, bronze = Canvas(72, 56), GOLD[:7]
    tube(canvas, (13, 28), (5, 36 - frame % 2 * 5), 1.2, 1.2, bronze)
    ball(canvas, 5, 38 - frame % 2 * 5, 2.2, 3.2, TEAL[2:6])
    y = quadruped(canvas, 2.2, frame, bronze, 4.6, 0.4)
    for x in (26, 34):
        seam = {(round(x + 2 * math.cos(j / 7)), round(y) + j) for j in range(-10, 10)}
        canvas.relight(seam, -2)
        canvas.fill({(i + 2, j) for i, j in seam if j % 4 == 0}, GOLD[6])
    canvas.fill(oval(21, y + 1, 3.5, 3.5), TEAL[2])
    canvas.fill(oval(21, y + 1, 2, 2), TEAL[3 if dazed else 6])
    head = y - 4 + 9 * dazed
    canvas.relight(oval(51, head + 1, 11, 11), -2)
    for way in (1, -1):
        tube(canvas, (53 + way * 6, head - 6), (54 + way * 12, head - 10), 2.6, 2.2, STONE[4:])
        tube(canvas, (54 + way * 12, head - 10), (56 + way * 11, head - 18), 2.2, 0.7, STONE[4:])
    ball(canvas, 53, head, 9, 9.5, bronze, 0.4)
    ball(canvas, 55, head + 6, 6.5, 4.6, GOLD[2:], 0.3)
    for x in (48, 56):
        canvas.rect(x, int(head) - 3, 4, 3, INK)
        canvas.rect(x + (x < 50), int(head) - 2, 3, 2, INK if dazed else RED[5])
        canvas.rect(x // 2 + 28, int(head) + 5, 2, 2, GOLD[0])
    return shadowed(canvas.outlined(), 26, 6, 0)


def bull() -> Canvas:
    """Four frames of its run, and one of it dazed."""
    return sheet([bronze_bull(frame % 4, frame == 4) for frame in range(5)])
