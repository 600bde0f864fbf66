"""What glows: shots, flames, shields, pickups and explosions."""
import math

from ..canvas import Canvas, box, moved, oval, rim, sheet
from ..lettering import glyph
from ..palette import BLUE, FIRE, GOLD, GREEN, PINK, RED, STONE, TEAL, WHITE, Ramp, tone
from ..shading import ball, chance, light, noise


def bolt(width: int, height: int, length: float, radius: float, shades: Ramp) -> Canvas:
    """A streak that is hottest at its right end."""
    canvas = Canvas(width, height)
    for i, shade in enumerate((3, 5, 7)):
        reach = length / 2 * (1 - 0.25 * i)
        canvas.fill(oval(width - reach - i / 2, height / 2, reach, radius * (1 - 0.28 * i)), shades[shade])
    return canvas


def bullet(frame: int) -> Canvas:
    canvas = Canvas(10, 10)
    for radius, color in ((3.2, PINK[4 + frame]), (2.2, PINK[6]), (1.2 + frame * 0.5, WHITE)):
        canvas.fill(oval(5, 5, radius, radius), color)
    return canvas.outlined(PINK[1])


def shield(turn: float) -> Canvas:
    canvas = Canvas(44, 32)
    for x, y in oval(22, 16, 21, 15) - oval(21.5, 16, 19.8, 14):
        strength = math.cos(2 * (math.atan2(y - 16, x - 22) - turn))
        if strength > -0.3:
            canvas.put(x, y, tone(TEAL[2:], strength))
    return canvas


def capsule(letter: str, shades: Ramp, frame: int) -> Canvas:
    canvas = Canvas(18, 18)
    ball(canvas, 9, 9, 7, 7, shades[1:], 0.4)
    mark = moved(glyph(letter, 1, 1, 2, 1), 6, 5)
    canvas.fill(rim(mark), shades[1])
    canvas.fill(mark, WHITE)
    return canvas.outlined(shades[(7, 6, 4, 6)[frame]]).outlined()


def fireball(size: int, age: float) -> Canvas:
    """Puffs that swell from white heat to smoke, and then thin away."""
    canvas, heat = Canvas(size, size), (*STONE[1:3], *FIRE[1:])
    for puff in range(13, -1, -1):
        way, far = puff * 2.4, math.sqrt(puff / 13) * (0.1 + 0.22 * math.sqrt(age)) * size
        cx, cy = size / 2 + far * math.cos(way), size / 2 + far * math.sin(way)
        radius = size * (0.12 + 0.07 * chance(puff, size)) * (0.6 + 0.6 * math.sin(min(1.0, age * 1.2) * 2.4))
        for x, y in oval(cx, cy, radius, radius) & box(0, 0, size, size):
            if noise(x / size * 7, y / size * 7, puff, 2) > (age - 0.45) * 1.45:
                nx, ny = (x + 0.5 - cx) / radius, (y + 0.5 - cy) / radius
                bulge = light(nx, ny, math.sqrt(max(0.0, 1 - nx * nx - ny * ny)), 0)
                canvas.put(x, y, tone(heat, 0.85 - 1.05 * age + 0.6 * bulge - 0.018 * puff, x, y, 0.3))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "shots.png": sheet([bolt(20, 10, 15, 2, TEAL), bolt(20, 10, 20, 4, GOLD)]),
        "flame.png": sheet([bolt(18, 8, length, 2.8, BLUE) for length in (11, 17, 14)]),
        "bullet.png": sheet([bullet(frame) for frame in range(2)]),
        "shield.png": sheet([shield(math.pi / 8 * i) for i in range(8)]),
        "pickups.png": sheet([capsule(letter, shades, frame) for letter, shades in zip("PSB", (BLUE, GREEN, RED))
                              for frame in range(4)], 4),
        "blast_small.png": sheet([fireball(36, i / 10) for i in range(10)], 5),
        "blast_large.png": sheet([fireball(68, i / 15) for i in range(15)], 5),
    }
