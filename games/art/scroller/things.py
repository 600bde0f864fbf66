"""Enemies, fixtures, and the tiles that all levels share."""
import math

from ..canvas import CLEAR, Canvas, box, line, oval, polygon, sheet
from ..palette import (BLUE, BROWN, FIRE, GOLD, GREEN, INK, PINK, PURPLE, RED, SKIN, STEEL, STONE, TEAL, WHITE, Ramp,
                       tone)
from ..shading import ball, chance, plate, tube
from .fox import head


def eye(canvas: Canvas, x: int, y: int) -> None:
    canvas.rect(x, y, 3, 3, WHITE)
    canvas.rect(x + 1, y + 1, 2, 2, INK)
    canvas.fill(line((x - 1, y - 2), (x + 2, y - 1)), INK)


def beetle(frame: int) -> Canvas:
    canvas, bob = Canvas(32, 32), frame % 2
    ball(canvas, 14, 25 - bob, 9, 8.5, PURPLE[1:], 0.5)
    canvas.rect(0, 28 - bob, 24, 8, CLEAR)
    for leg in range(3):
        x, step = 9 + 5 * leg, 2 * math.sin((frame + 2 * leg) * math.tau / 4)
        canvas.fill(line((x, 28 - bob), (x + step, 30), (x + step + 1, 30)), STEEL[5])
    for x, y in ((10, 24), (16, 21), (16, 25)):
        canvas.fill(oval(x, y - bob, 1.4, 1.3), GOLD[5])
    tube(canvas, (25, 23 - bob), (28, 18 - bob), 1.6, 0.6, GOLD[3:])
    ball(canvas, 23, 25.5 - bob, 4.2, 3.8, STEEL[1:6])
    eye(canvas, 23, 24 - bob)
    return canvas.outlined()


def snail(frame: int) -> Canvas:
    canvas, stretch = Canvas(32, 32), (0, 1, 2, 1)[frame]
    tube(canvas, (6 - stretch / 2, 29.5), (22, 28.5), 1.2, 2.6, GREEN[3:])
    tube(canvas, (22, 28), (24 + stretch, 23), 2.6, 2.8, GREEN[3:])
    for angle in (-165, -128, -90, -52):
        dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        tube(canvas, (14 + 5 * dx, 23 + 5 * dy), (14 + 11.5 * dx, 23 + 11.5 * dy), 2.4, 0.5, STEEL[4:])
    ball(canvas, 14, 23, 7, 6.6, RED[1:], 0.4)
    canvas.relight(line(*((14 + t * 0.2 * math.cos(t / 2.6), 23 + t * 0.2 * math.sin(t / 2.6)) for t in range(28))), -2)
    eye(canvas, 24 + stretch, 21)
    return canvas.outlined()


def bee(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    tube(canvas, (9, 27), (4, 29), 1.6, 0.5, STEEL[4:])
    ball(canvas, 14, 25.5, 7, 5.2, GOLD[2:], 0.4)
    canvas.relight({(x, y) for x, y in oval(14, 25.5, 7, 5.2) if (x + abs(y - 25) // 3) % 5 < 2}, -4)
    ball(canvas, 22, 24, 4.4, 4.4, GOLD[3:])
    for shift in (3, 0):
        tube(canvas, (16, 21), (9 + shift + (3, 0, -2, 0)[frame], (14, 16, 20, 16)[frame]), 1, 2.8, BLUE[5:])
    canvas.fill(line((23, 19), (25, 16), (26, 16)), BROWN[3])
    eye(canvas, 22, 23)
    return canvas.outlined()


def bat(frame: int) -> Canvas:
    canvas, tip = Canvas(32, 32), (13, 20, 28, 22)[frame]
    for way in (-1, 1):
        elbow = (16 + way * 8, (tip + 22) / 2 - 4)
        canvas.fill(polygon([(16, 22), elbow, (16 + way * 15, tip), (16 + way * 11, tip / 2 + 13),
                             (16 + way * 9, tip / 3 + 20), (16 + way * 6, 26), (16, 28)]), PINK[3])
        canvas.fill(line((16, 22), elbow, (15.5 + way * 14, tip)), PINK[5])
        tube(canvas, (16 + way * 2.5, 22), (16 + way * 4, 17), 1.8, 0.6, PINK[3:])
    ball(canvas, 16, 25, 5, 5.2, PINK[2:])
    canvas.paste(Canvas.from_text("kk...kk yyk.kyy yk...yk ....... .kkkkk. .w...w.",
                                  {"k": INK, "y": GOLD[6], "w": WHITE}), 13, 22)
    return canvas.outlined()


def fish(frame: int) -> Canvas:
    canvas, flap = Canvas(32, 32), (-2, 0, 2, 0)[frame]
    canvas.fill(polygon([(16, 23), (21 + flap, 31), (16, 29), (11 + flap, 31)]) |
                polygon([(16, 16), (24, 24 + flap), (8, 24 - flap)]), lambda x, _: GOLD[4 + x % 2])
    ball(canvas, 16, 19, 5.4, 7.6, RED[2:], 0.4)
    canvas.fill(polygon([(17, 18), (14, 10), (21, 10)]), CLEAR)
    canvas.fill({(15, 13), (16, 15), (19, 14), (18, 16)}, WHITE)
    eye(canvas, 12, 17)
    return canvas.outlined()


def flame(canvas: Canvas, x: float, foot: float, width: float, height: float, frame: int) -> None:
    for size, color in ((1, FIRE[3]), (0.8, FIRE[5]), (0.5, FIRE[7])):
        for step in range(10):
            radius = width * size * (1 - step / 10.5)
            sway = math.sin(step * 0.6 - frame * math.tau / 3) * step * width / 24
            canvas.fill(oval(x + sway, foot - height * size * step / 10, radius, radius), color)


def lantern(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    tube(canvas, (16, 16), (16, 30), 1.6, 1.6, STEEL[2:7])
    plate(canvas, box(12, 29, 8, 3), STEEL[1:7])
    canvas.rect(11, 6, 10, 10, FIRE[2] if frame else BLUE[1])
    if frame:
        flame(canvas, 16, 12, 3.8, 7, frame)
    else:
        canvas.fill(line((13, 11), (16, 8)) | line((15, 13), (18, 10)), BLUE[3])
    for part in (polygon([(16, 0), (24, 7), (8, 7)]), box(10, 15, 12, 2), box(10, 7, 1, 8), box(21, 7, 1, 8)):
        plate(canvas, part, GOLD[1:7], seam=False)
    return canvas.outlined()


def beacon(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    for x, lean in ((9, 5), (23, -5), (16, 1)):
        tube(canvas, (x, 17), (x + lean, 9), 1.8, 1.8, BROWN[1:7])
    plate(canvas, box(11, 20, 10, 9), STONE[2:])
    plate(canvas, box(6, 28, 20, 4), STONE[2:])
    canvas.outlined()
    if frame:
        for x, width, height in ((9, 4.5, 10), (23, 4.5, 9), (16, 7, 15)):
            flame(canvas, x, 13, width, height, frame + x)
    bowl = Canvas(32, 32)
    ball(bowl, 16, 14, 13, 9, GOLD[1:], 0.5)
    bowl.rect(0, 0, 32, 15, CLEAR)
    plate(bowl, box(2, 14, 28, 3), GOLD[2:])
    canvas.paste(bowl.outlined())
    return canvas


def oddments() -> list[Canvas]:
    sign, crate, mace, chain = (Canvas(32, 32) for _ in range(4))
    plate(sign, box(15, 12, 3, 20), BROWN[1:6])
    plate(sign, polygon([(7, 13), (23, 13), (28, 18.5), (23, 24), (7, 24)]), BROWN[3:])
    sign.fill(line((10, 16), (21, 16)) | line((10, 18), (14, 18)) | line((16, 18), (23, 18)) | line((10, 20), (18, 20)),
              BROWN[3])
    crate.rect(8, 16, 16, 16, lambda x, _: GOLD[1 + (x % 3 > 0)])
    for part in (polygon([(9, 29), (21, 17), (23, 19.5), (11.5, 31)]), box(9, 17, 14, 14) - box(11, 19, 10, 10)):
        plate(crate, part, GOLD[1:7], 0.6, seam=False)
    crate.fill(box(8, 16, 16, 16) - box(9, 17, 14, 14), BROWN[0])
    for turn in range(8):
        dx, dy = math.cos(turn * math.tau / 8), math.sin(turn * math.tau / 8)
        tube(mace, (16 + 4 * dx, 22 + 4 * dy), (16 + 9.4 * dx, 22 + 9.4 * dy), 2.2, 0.5, STEEL[4:])
    ball(mace, 16, 22, 6, 6, STEEL[1:], 0.6)
    ball(chain, 16, 22, 2.4, 2.9, STEEL[3:])
    return [sign.outlined(), crate, mace.outlined(), chain.outlined()]


def things() -> Canvas:
    """In the order of `enum thing` in scroller.h."""
    rows = (beetle, snail, bee, bat, fish, lantern, beacon)
    return sheet([*(row(frame) for row in rows for frame in range(4)), *oddments()], 4)


def gem(frame: int) -> Canvas:
    canvas = Canvas(16, 16)
    for facet in range(6):
        start, end = (facet * 60 + frame * 15 + side for side in (0, 60))
        left, right = (8 - 7 * math.cos(math.radians(angle)) for angle in (start, end))
        if right > left:
            level = 1 - abs((start + 30) % 360 - 60) / 150
            canvas.fill(polygon([(left, 6), (right, 6), (8, 14.2)]), tone(GOLD[2:6], level))
            canvas.fill(polygon([(left, 6), (right, 6), (3 + right * 0.62, 3), (3 + left * 0.62, 3)]),
                        tone(GOLD[4:], level))
    return canvas.outlined(GOLD[0])


def heart(shades: Ramp) -> Canvas:
    rows = "..33...33.. .3553.3442. 35543344321 35433333221 33333333221 .333333221. ..3333221.. ...33221... ....321...."
    canvas = Canvas(16, 16)
    canvas.paste(Canvas.from_text(rows + " .....1.....", {str(i): shades[i + 1] for i in range(1, 6)}), 2, 3)
    return canvas.outlined()


def toadstool(squashed: bool) -> Canvas:
    canvas, top = Canvas(16, 16), 8 if squashed else 2
    tube(canvas, (8, 9), (8, 15), 2.6, 3.2, SKIN[4:])
    cap = Canvas(16, 16)
    ball(cap, 8, top + 7, 7.4, 7, RED[2:7], 0.4)
    cap.rect(0, top + (6 if squashed else 8), 16, 16, CLEAR)
    for x, y in ((4.5, 4.5), (9, 2.5), (11.5, 5.5)):
        cap.fill(oval(x, top + y, 1.5, 1.2), SKIN[7])
    canvas.rect(0, 0, 16, top + 2, CLEAR)
    canvas.paste(cap)
    return canvas.outlined()


def spikes() -> Canvas:
    canvas = Canvas(16, 16)
    for middle in (3, 8, 13):
        canvas.fill(polygon([(middle, 3), (middle + 2.4, 16), (middle - 2.4, 16)]),
                    lambda x, y: STEEL[(7 if x % 5 < 3 else 4) - (y > 11)])
    return canvas.outlined()


def water(frame: int, depth: int) -> Canvas:
    """Each shade is a step of a palette cycle: teal near the surface and blue below. See scenery.c."""
    def paint(x: int, y: int) -> int:
        y += 16 * depth
        under = y - round(5 + 1.3 * math.sin((x / 16 + frame / 4) * math.tau))
        if under < 1:
            return WHITE if under == 0 else CLEAR
        ripple = round(x / 2 + 8 * chance(0, y % 16, 3))
        return TEAL[ripple % 8] if under < 4 or y in (10, 13) and x % 8 < 6 else BLUE[ripple % 8 if y % 2 else 2]
    return Canvas(16, 16, paint)


def common_tiles() -> Canvas:
    """In the order of COMMON in tiled.py."""
    fall = Canvas(16, 16, lambda x, y: (BLUE if x % 5 == 0 else TEAL)[round(y / 2 + 8 * chance(x, 0, 2)) % 8])
    return sheet([*map(gem, range(4)), *(water(frame, 0) for frame in range(4)), water(0, 1), fall, heart(RED),
                  spikes(), toadstool(False), toadstool(True)], 7)


def icons() -> Canvas:
    cells = [Canvas(20, 18) for _ in range(4)]
    for cell, picture in zip(cells, (heart(RED), heart((INK, *STEEL[:4], *STEEL[3:])), gem(1), head())):
        cell.paste(picture, 1, 1)
    cells[3].outlined()
    return sheet(cells)
