"""Mountains, hills, trees and clouds. On a canvas that wraps, they tile."""
import math
from collections.abc import Callable

from .canvas import Canvas, oval, polygon
from .palette import Ramp, tone
from .shading import chance, light, noise


def mix(first: int, second: int, amount: float) -> int:
    return sum(round((first >> shift & 255) * (1 - amount) + (second >> shift & 255) * amount) << shift
               for shift in (0, 8, 16))


def between(first: int, last: int, count: int) -> Ramp:
    return tuple(mix(first, last, i / (count - 1)) for i in range(count))


def mountain(canvas: Canvas, x: int, top: int, slope: float, rock: Ramp, snow: Ramp, snow_depth: int = 0) -> None:
    """A peak that is lit from the left, with gullies, down to the canvas's foot. `rock` ends in the valley's mist."""
    for y in range(top, canvas.height):
        down = y - top
        left, right, spine = (x + way * down * slope + (noise(down / 7, way, x, 2) - 0.5) * min(down, 16)
                              for way in (-1.0, 1.0, 0.15))
        for i in range(round(left), round(right) + 1):
            gully = noise((i - x) / (down + 14) * 7 + 50, down / 26, x, 3)
            lit = (i < spine + (gully - 0.5) * down * 1.3) != (gully > 0.68)
            if down < snow_depth * (0.25 + 1.5 * noise((i - x) / (down + 9) * 5 + 50, down / 12, x + 1, 2)):
                canvas.put(i, y, snow[lit])
            else:
                mist = max(0.0, 1 - (canvas.height - y) / 34)
                level = (0.5 if lit else 0.0) + 0.25 * (gully < 0.4)
                canvas.put(i, y, tone(rock, level + (1 - level) * mist, i, y, 0.8 * (mist > 0)))


def hills(canvas: Canvas, top: int, height: int, humps: int, seed: int, shades: Ramp) -> Callable[[int], int]:
    """Rolling ground down to the canvas's foot. Returns the y of its skyline at each x."""
    def skyline(x: int) -> int:
        return top + round(height * noise(x * humps / canvas.width, 0, seed, 1, humps))
    for x in range(canvas.width):
        facing = (skyline(x - 9) - skyline(x + 9)) / 40
        for y in range(skyline(x), canvas.height):
            depth = y - skyline(x)
            canvas.put(x, y, tone(shades, 0.75 + 0.3 * (depth < 1) - depth / 46 + facing * math.exp(-depth / 22),
                                  x, y, 0.6))
    return skyline


def pine(canvas: Canvas, x: int, foot: int, height: int, shades: Ramp) -> None:
    tiers = max(2, height // 6)
    canvas.rect(x, foot - 3, 1 + height // 30, 4, shades[0])
    for tier in range(tiers, 0, -1):
        base, half = foot - height + (height - 2) * tier / tiers, 1 + height * 0.24 * tier / tiers
        for i, j in polygon([(x + 0.5, base - height * 1.7 / tiers), (x + 0.5 + half, base), (x + 0.5 - half, base)]):
            canvas.put(i, j, tone(shades, 0.4 - (i - x) / half * 0.55 + 0.3 * (chance(i, j) - 0.5)))


def foliage(canvas: Canvas, x: float, y: float, radius_x: float, radius_y: float, shades: Ramp, clump: float,
            seed: int = 0) -> None:
    """A round mass of smaller clumps: a tree's crown or a bush."""
    count = round(2.2 * radius_x * radius_y / clump ** 2) + 3
    places = [(math.sqrt((i + 0.5) / count), i * 2.4 + seed) for i in range(count)]
    for nx, ny in sorted(((r * math.cos(a), r * math.sin(a)) for r, a in places), key=lambda p: -p[1]):
        cx, cy = x + nx * (radius_x - clump / 2), y + ny * (radius_y - clump / 2)
        whole = light(nx, ny, math.sqrt(max(0.0, 1 - nx * nx - ny * ny)), 0)
        for i, j in oval(cx, cy, clump, clump * 0.85):
            own = -((i - cx) * 0.4 + (j - cy) * 0.8) / clump
            canvas.put(i, j, tone(shades, whole * 1.1 - 0.08 + own * 0.24 + 0.14 * (chance(i // 2, j, seed) - 0.5)))


def cloud(canvas: Canvas, x: int, base: int, width: int, height: int, shades: Ramp) -> None:
    """Heaped on top and flat below."""
    puffs = max(4, width // 7)
    for row, size in enumerate((1.0, 0.62)):
        for puff in range(puffs):
            along = (puff + 0.5) / puffs
            radius = 2 + height * 0.55 * size * math.sin(along * math.pi) * (0.6 + 0.5 * chance(puff, row, x))
            cx, cy = x + (along - 0.5) * width + 3 * row, base - radius * 0.6
            for i, j in oval(cx, cy, radius * 1.35, radius):
                if j < base:
                    level = 0.62 - ((i - cx) * 0.25 + (j - cy) * 0.6) / radius * 0.6 - 0.35 * (base - j < 3)
                    canvas.put(i, j, tone(shades, level, i, j, 0.4))
