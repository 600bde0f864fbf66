"""Layers that tile sideways. They are dark and cool, so that ships and bullets stand out."""
import math

from ..canvas import CLEAR, Canvas, box, line, oval, polygon
from ..palette import BLUE, FIRE, GOLD, NIGHT, PINK, PURPLE, STEEL, TEAL, Ramp, tone
from ..shading import ball, chance, glow, light, noise, plate, tube

WIDTH = 480


def nebula() -> Canvas:
    def paint(x: int, y: int) -> int:
        warp = 1.2 * noise(x / 60, y / 40, 9, 2, 8)
        band = 1 - abs(y - 95 - 35 * math.sin(x / WIDTH * math.tau)) / 130
        gas = (noise(x / 80 + warp, y / 46 + warp, 2, 4, 6) * 1.5 - 0.3) * band
        return tone((*NIGHT[:4], PINK[1], PINK[2]), gas, x, y, 0.8)

    canvas = Canvas(WIDTH, 200, paint, wrap=True)
    for i in range(150):
        x, y = int(chance(i, 1) * WIDTH), int(chance(i, 2) * 200)
        if i < 9:
            canvas.fill(line((x - 2, y), (x + 2, y)) | line((x, y - 2), (x, y + 2)), BLUE[2])
        canvas.put(x, y, BLUE[7] if i < 9 else NIGHT[5 + i % 3])
    return canvas


def planet() -> Canvas:
    canvas, radius = Canvas(170, 90), 42

    def surface(x: int, y: int) -> int:
        nx, ny = (x - 84.5) / radius, (y - 44.5) / radius
        nz = math.sqrt(max(0.0, 1 - nx * nx - ny * ny))
        bands = noise(nx * 1.5 + 5, (ny + 0.25 * nx - 0.15 * nz) * 8 + 20, 3, 2)
        lit = light(nx - 0.3, ny + 0.25, nz, 0) - 0.15
        return tone((*NIGHT[:2], *TEAL[:5]), lit * (0.7 + 1.3 * bands), x, y, 0.7)

    canvas.fill(oval(85, 45, radius, radius), surface)
    for x, y in box(0, 0, 170, 90):
        depth = (y - 45 + 0.25 * (x - 85)) * 5.5
        out = math.hypot(x - 85, depth)
        if 54 < out < 82 and not 69 < out < 72 and (depth > 0 or canvas.get(x, y) == CLEAR):
            canvas.put(x, y, tone(NIGHT[2:], 0.35 + 0.6 * noise(out / 4, 0) - (x - 50) / 260, x, y, 0.4))
    return canvas


def peaks(height: int, count: int, shades: Ramp, seed: int) -> Canvas:
    """Each has a lit face and a dark one, split by a crooked ridge, and fades into mist at its foot."""
    canvas = Canvas(WIDTH, height, wrap=True)
    for i in sorted(range(count), key=lambda n: chance(n, seed)):
        middle, top = int((i + chance(i, seed, 1)) * WIDTH / count), int(chance(i, seed) * height * 0.6)
        for y in range(top, height):
            left, ridge, right = (middle + (y - top) * slope + (noise(y / 5, i + 9 * slope, seed, 2) - 0.5)
                                  * min(12, y - top) for slope in (-1.1, 0.15, 1.2))
            for x in range(int(left), int(right) + 1):
                crag = noise((x + (y if x < ridge else -y) * 0.7) / 4, y / 11, seed, 2)
                level = (0.78 if x < ridge else 0.25) + 0.5 * (crag - 0.5) - 0.45 * (y - top) / height
                mist = (y / height) ** 3
                canvas.put(x, y, tone(shades, level * (1 - mist) + 0.4 * mist, x, y, 0.3 + mist))
    return canvas


def ice() -> Canvas:
    canvas = Canvas(WIDTH, 34, wrap=True)
    for row, (foot, count, tallest, shade) in enumerate(((28, 46, 24, 2), (36, 60, 17, 3))):
        for i in range(count):
            x, tall = (i + chance(i, row)) * WIDTH / count, 7 + tallest * chance(i, row, 1) ** 3
            tip, wide = (x + 12 * chance(i, row, 2) - 6, foot - tall), 5 + tall / 4
            canvas.fill(polygon([(x - wide, 34), tip, (x + wide, 34)]), BLUE[shade - 2])
            canvas.fill(polygon([(x - wide, 34), tip, (x, 34)]), lambda a, b: tone(
                BLUE[shade - 1:shade + 3], (30 - b) / 22, a, b, 0.6))
            canvas.fill(line(tip, ((x + tip[0]) / 2, (34 + tip[1]) / 2)), BLUE[shade + 2])
    return canvas


def rubble() -> Canvas:
    canvas = Canvas(WIDTH, 190, wrap=True)
    for i in range(110):
        x, y, size = chance(i, 5) * WIDTH, 20 + 170 * chance(i, 6) ** 0.6, 1.5 + 11 * (i / 110) ** 5
        for lump in range(5):
            ball(canvas, x + size * (chance(i, lump, 1) - 0.5) * 1.3, y + size * (chance(i, lump, 2) - 0.5),
                 size * (0.9 - 0.1 * lump), size * (0.8 - 0.1 * lump), NIGHT[:7], 0.1, 0.3)
    return canvas


def towers(height: int, count: int, shades: Ramp, lamp: int, seed: int) -> Canvas:
    canvas = Canvas(WIDTH, height, wrap=True)
    for y in (height - 30, height - 44):
        tube(canvas, (0, y), (WIDTH, y), 2.5, 2.5, shades[:3])
    for i in range(count):
        x, top, wide = i * WIDTH // count, 14 + int(chance(i, seed) * height * 0.5), 16 + int(chance(i, seed, 1) * 16)
        canvas.fill(line((x + 7, top - 12), (x + 7, top)), shades[2])
        canvas.put(x + 7, top - 13, FIRE[3])
        if i % 3 == 1:
            tube(canvas, (x + wide / 2, top + 14), (x + wide / 2, height), wide / 2, wide / 2, shades)
            for y in range(top + 16, height, 13):
                canvas.relight(box(x, y, wide, 1), -1)
            continue
        plate(canvas, box(x + 3, top, wide - 6, 12), shades, 0.4)
        for y in range(top + 8, height, 18):
            plate(canvas, box(x, y, wide, 18), shades, 0.45, 0.1)
            canvas.fill([(a, b) for a in range(x + 3, x + wide - 2, 3) for b in (y + 5, y + 6, y + 11)
                         if chance(a, b // 4, seed) < 0.4], lamp)
    canvas.rect(0, height - 34, WIDTH, 34, lambda x, y: tone(
        (canvas.get(x, y), FIRE[0], FIRE[1], FIRE[2]), (y - height + 34) / 30, x, y, 1))
    return canvas


def deck() -> Canvas:
    canvas = Canvas(192, 16, STEEL[0], wrap=True)
    tube(canvas, (0, 11), (192, 11), 2.5, 2.5, FIRE[1:7])
    for x in range(0, 192, 48):
        plate(canvas, box(x, 0, 47, 6), STEEL, 0.5)
        plate(canvas, polygon([(x + 4, 6), (x + 30, 6), (x + 26, 16), (x + 8, 16)]), STEEL, 0.34)
        canvas.fill(box(x + 8, 2, 18, 2), lambda a, b: GOLD[4] if (a + b) % 6 < 3 else STEEL[1])
        canvas.rect(x + 15, 10, 4, 2, TEAL[4])
        glow(canvas, x + 17, 11, 7, 5, 2)
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "nebula.png": nebula(),
        "planet.png": planet(),
        "peaks_far.png": peaks(84, 13, (*NIGHT[2:6], PURPLE[3]), 1),
        "peaks_near.png": peaks(52, 15, (NIGHT[1], *BLUE[:4]), 2),
        "ice.png": ice(),
        "rubble.png": rubble(),
        "towers_far.png": towers(130, 16, NIGHT[1:5], PINK[2], 1),
        "towers_near.png": towers(92, 9, (NIGHT[0], *STEEL[:4]), GOLD[2], 2),
        "deck.png": deck(),
    }
