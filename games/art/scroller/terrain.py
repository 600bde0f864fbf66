"""Each level's ground. Its texture repeats every 32 pixels, so each shape of tile comes in four quarters."""
import math
from collections.abc import Callable
from typing import NamedTuple

from ..canvas import CLEAR, Canvas, box, line, oval, polygon, sheet
from ..palette import (BLUE, BRICK, BROWN, GOLD, GREEN, INK, NIGHT, PINK, PURPLE, RED, STEEL, STONE, TEAL, WHITE, Ramp,
                       lighter, tone)
from ..shading import ball, chance, noise, plate

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8  # the sides on which the ground goes on
RAMPS = {"/": (0, 16), "\\": (16, 0), "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}  # heights, left and right
FIRST_RAMP, PLANK, BLOCK, BACK_WALL, TUFT, TUFTS = 64, 112, 115, 116, 120, 8


def cobbles(x: int, y: int) -> float:
    """Rounded stones, lit from the upper left."""
    centres = [((i + j % 2 / 2 + 0.7 * chance(i % 3, j % 4, 5)) * 32 / 3, (j + 0.7 * chance(i % 3, j % 4, 6)) * 8,
                chance(i % 3, j % 4, 7)) for i in range(-2, 5) for j in range(-2, 6)]
    (near, cx, cy, own), (second, *_) = sorted((math.hypot(x - cx, (y - cy) * 1.25), cx, cy, own)
                                               for cx, cy, own in centres)[:2]
    return 0.1 if second - near < 1.1 else 0.42 + 0.2 * own - (x - cx) * 0.018 - (y - cy) * 0.045


def masonry(x: int, y: int) -> float:
    i, j = (x + y // 8 % 2 * 8) % 32, y % 8
    if i % 16 == 15 or j == 7:
        return 0.08
    bevel = 0.18 * (j == 0 or i % 16 == 0) - 0.12 * (j == 6 or i % 16 == 14)
    return 0.4 + 0.18 * chance(i // 16, y // 8, 2) + bevel - 0.14 * (noise(x / 2, y / 2, 1, 1, 16) > 0.76)


class Theme(NamedTuple):
    name: str
    texture: Callable[[int, int], float]
    rock: Ramp
    turf: Ramp
    fringe: int  # how ragged the turf's lower edge is
    back: Ramp
    blooms: tuple[Ramp, ...]


THEMES = (Theme("hills", cobbles, BROWN[1:], GREEN[2:7], 4, BROWN[:3], (PINK, GOLD, BLUE)),
          Theme("caves", cobbles, STEEL[:6], TEAL[2:7], 3, NIGHT[:4], (PINK, TEAL, PURPLE)),
          Theme("keep", masonry, STONE[1:], (BRICK[3], BRICK[5], BRICK[6], BRICK[7], GOLD[7]), 0, BRICK[:4], (RED,)))


def ground(theme: Theme, quarter: int, joins: int, surface: Callable[[int], int]) -> Canvas:
    """`surface` gives the y of the top of the ground at each x, which may lie above the tile."""
    def paint(x: int, y: int) -> int:
        u, v, depth = x + quarter % 2 * 16, y + quarter // 2 * 16, y - surface(x)
        side = min(99 if joins & LEFT else x, 99 if joins & RIGHT else 15 - x)
        below = 99 if joins & DOWN else 15 - y
        corner = side + min(depth, below)
        if depth < 0 or corner < (2 if theme.fringe else 0):
            return CLEAR
        turf = 5 + round(theme.fringe * abs(math.sin(u * math.pi / 5.33)) * (0.4 + 0.6 * chance(u * 3 // 16, 0)))
        if depth <= turf:
            joint = not theme.fringe and u % 16 == 15
            level = 0 if depth == turf or side == 0 or joint else 1.05 - depth / 7 + 0.3 * (chance(u, depth) - 0.5)
            return tone(theme.turf, level)
        if min(side, below, corner - 2) <= 0:
            return lighter(theme.rock[0], -1)
        glow = max(0.0, 1 - min(depth * 0.9, side * 3 + 2, below * 3 + 6) / 20)
        return tone(theme.rock, theme.texture(u, v) * (0.62 + 0.85 * glow) - 0.3 * (depth <= turf + 2))
    return Canvas(16, 16, paint)


def slope(theme: Theme, quarter: int, heights: tuple[int, int], under: bool) -> Canvas:
    left, right = heights
    return ground(theme, quarter, RIGHT | DOWN | LEFT,
                  lambda x: 16 - 16 * under - math.ceil(left + (right - left) * (x + 0.5) / 16))


def plank(part: int) -> Canvas:
    canvas = Canvas(16, 16)
    if part != 1:
        plate(canvas, polygon([(3, 5), (13, 5), (13, 7), (3, 12)]), BROWN[1:6])
    canvas.rect(part != 1, 0, 16, 7, BROWN[0])
    canvas.rect(2 * (part != 1), 0, 16, 6,
                lambda x, y: BROWN[(7, 6, 5, 5, 4, 3)[y] - (x == 15 or y > 0 and noise(x / 5, y, 3) > 0.68)])
    canvas.fill({(4, 2), (12, 2)}, STEEL[2])
    return canvas.flipped() if part == 2 else canvas


def block() -> Canvas:
    canvas = Canvas(16, 16, BRICK[1])
    for part in (box(0, 0, 9, 7), box(10, 0, 5, 7), box(0, 8, 5, 7), box(6, 8, 9, 7)):
        plate(canvas, part, BRICK[2:], 0.6, seam=False)
    canvas.relight(line((4, 0), (3, 2), (5, 4)) | line((11, 9), (10, 11), (12, 13)), -2)
    return canvas


def tuft(theme: Theme, number: int) -> Canvas:
    """What grows on the ground: blades, and from the fifth on flowers or glowing caps."""
    canvas = Canvas(16, 16)
    blades = theme.turf if theme.fringe else GREEN[1:6]
    for blade in range(6):
        x, height = 2 + 12 * chance(blade, number, 1), 1 + 4 * chance(blade, number, 2)
        canvas.fill(line((x, 15), (x + 3 * chance(blade, number, 3) - 1.5, 15 - height)), blades[1 + blade % 3])
    for x, y in ((4, 7 + number % 3), (11, 11 - number % 2))[:(number > 3) + (number > 5)]:
        bloom = theme.blooms[(number + x) % len(theme.blooms)]
        canvas.fill(line((x, y), (x, 15)), blades[1])
        if theme.name == "caves":
            ball(canvas, x + 0.5, y + 1, 3.5, 2, bloom[3:])
        else:
            canvas.fill(oval(x + 0.5, y + 0.5, 2.2, 2.2), lambda _, j: bloom[5 + (j < y)])
            canvas.put(x, y, WHITE if bloom != BLUE else INK)
    return canvas


def back_wall(theme: Theme, quarter: int) -> Canvas:
    return Canvas(16, 16, lambda x, y: tone(theme.back, theme.texture(x + quarter % 2 * 16, y + quarter // 2 * 16)))


def tiles(theme: Theme) -> Canvas:
    flat = [ground(theme, quarter, joins, (lambda _: -99) if joins & UP else (lambda _: 0))
            for quarter in range(4) for joins in range(16)]
    slopes = [slope(theme, quarter, heights, under)
              for heights in RAMPS.values() for under in (False, True) for quarter in range(4)]
    return sheet([*flat, *slopes, *map(plank, range(3)), block(), *(back_wall(theme, quarter) for quarter in range(4)),
                  *(tuft(theme, number) for number in range(TUFTS))], 16)
