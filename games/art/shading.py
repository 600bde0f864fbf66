"""Solid-looking shapes, all lit from the upper left, and noise for textures."""
import math

from .canvas import Canvas, Mask, Pixel, Point, box, moved, oval, rim
from .palette import Ramp, threshold, tone


def light(nx: float, ny: float, nz: float, gloss: float = 0.25) -> float:
    """How bright a surface is that faces this way (z is towards the viewer), from 0 to 1."""
    facing = (-0.42 * nx - 0.62 * ny + 0.66 * nz) / (math.sqrt(nx * nx + ny * ny + nz * nz) or 1)
    return 0.2 + 0.55 * max(0.0, facing) + gloss * max(0.0, facing) ** 16 + 0.1 * min(0.0, facing)


def ball(canvas: Canvas, x: float, y: float, radius_x: float, radius_y: float, shades: Ramp, gloss: float = 0.25,
         dither: float = 0) -> None:
    def paint(i: int, j: int) -> int:
        nx, ny = (i + 0.5 - x) / radius_x, (j + 0.5 - y) / radius_y
        return tone(shades, light(nx, ny, math.sqrt(max(0.0, 1 - nx * nx - ny * ny)), gloss), i, j, dither)
    canvas.fill(oval(x, y, radius_x, radius_y), paint)


def rod(start: Point, end: Point, start_radius: float, end_radius: float) -> dict[Pixel, tuple[float, float, float]]:
    """The pixels of a tapered rod with round ends, each with its surface's direction, as long as the rod's radius."""
    (ax, ay), (bx, by), reach = start, end, int(max(start_radius, end_radius)) + 2
    length = (bx - ax) ** 2 + (by - ay) ** 2 or 1
    normals = {}
    for x, y in box(int(min(ax, bx)) - reach, int(min(ay, by)) - reach, int(abs(bx - ax)) + 2 * reach + 1,
                    int(abs(by - ay)) + 2 * reach + 1):
        along = max(0.0, min(1.0, ((x + 0.5 - ax) * (bx - ax) + (y + 0.5 - ay) * (by - ay)) / length))
        nx, ny = x + 0.5 - ax - (bx - ax) * along, y + 0.5 - ay - (by - ay) * along
        depth = (start_radius + (end_radius - start_radius) * along) ** 2 - nx * nx - ny * ny
        if depth >= 0:
            normals[x, y] = (nx, ny, math.sqrt(depth))
    return normals


def tube(canvas: Canvas, start: Point, end: Point, start_radius: float, end_radius: float, shades: Ramp,
         gloss: float = 0.25) -> None:
    for (x, y), normal in rod(start, end, start_radius, end_radius).items():
        canvas.put(x, y, tone(shades, light(*normal, gloss)))


def plate(canvas: Canvas, mask: Mask, shades: Ramp, level: float = 0.55, curve: float = 0.25,
          seam: bool = True) -> None:
    """A raised panel of any shape: bright top and left edges, dark others, and a dark seam on what lies under it."""
    if not mask:
        return
    if seam:
        canvas.relight(rim(mask), -2)
    top, bottom = min(y for _, y in mask), max(y for _, y in mask)
    for x, y in mask:
        edge = 0.26 * ((x, y - 1) not in mask) + 0.1 * ((x - 1, y) not in mask)
        edge -= 0.22 * ((x, y + 1) not in mask) + 0.1 * ((x + 1, y) not in mask)
        canvas.put(x, y, tone(shades, level + edge + curve * (0.5 - (y - top + 0.5) / (bottom - top + 1))))


def glow(canvas: Canvas, x: float, y: float, radius_x: float, radius_y: float, steps: float) -> None:
    """A pool of light on what is there, or of shadow if `steps` is negative."""
    for i, j in oval(x, y, radius_x, radius_y):
        strength = abs(steps) * (1 - math.hypot((i + 0.5 - x) / radius_x, (j + 0.5 - y) / radius_y))
        canvas.relight([(i, j)], int(math.copysign(int(strength + 0.25 + 0.5 * threshold(i, j)), steps)))


def drop_shadow(canvas: Canvas, mask: Mask, dx: int = 2, dy: int = 2) -> None:
    canvas.relight(moved(mask, dx, dy) - mask, -1)


def chance(x: int, y: int, seed: int = 0) -> float:
    """A number from 0 to 1 that depends only on its arguments."""
    bits = (x * 0x9E3779B1 + y * 0x85EBCA6B + seed * 0xC2B2AE35 + 0x1234567) & 0xFFFFFFFF
    for factor in (0x7FEB352D, 0x846CA68B):
        bits = ((bits ^ bits >> 15) * factor) & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2 ** 32


def noise(x: float, y: float, seed: int = 0, octaves: int = 1, period: int = 1 << 20) -> float:
    """Smooth clouds from 0 to 1, with features one unit across. They repeat every `period` units of x."""
    i, j = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - i, y - j))
    upper, lower = (chance(i % period, row, seed) * (1 - u) + chance((i + 1) % period, row, seed) * u
                    for row in (j, j + 1))
    value = upper * (1 - v) + lower * v
    return value if octaves == 1 else 0.58 * value + 0.42 * noise(2 * x, 2 * y, seed + 1, octaves - 1, 2 * period)
