"""fbkit-clock: a blue and brass dial, before a village on a mountain lake."""
import math

from .canvas import CLEAR, Canvas, Point, box, line, moved, oval, polygon, sheet
from .landscape import between, cloud, foliage, hills, mix, mountain, pine
from .lettering import STROKES, emboss, glyph
from .palette import GOLD, GREEN, INK, STEEL, Ramp, ramp, tone
from .shading import ball, chance, light, noise, plate

ENAMEL = (*between(0x060a24, 0x14245a, 6), *between(0x182c68, 0x2c54a8, 7))
BRASS = ramp("2a1610 4a2a12 6a3e14 8c5a1a ac7422 c8902c e0ac40 f0c860 fadc88 fff0b4 fffce8")
CREAM, SCARLET = 0xfff0b4, 0xff6c5c
EDGES = tuple(mix(0x162860, color, part / 5) for color in (CREAM, BRASS[5], SCARLET) for part in range(1, 6))
WINDOW = 0xffdc4c  # lake.c lights this colour at night
SHORE = 150
NUMERALS = "XII I II III IIII V VI VII VIII IX X XI".split()
Stroke = tuple[Point, Point, float]  # its ends and half width


def numeral(text: str) -> list[Stroke]:
    strokes: list[Stroke] = []
    widths = [3.4 if letter == "I" else 7.4 for letter in text]
    x = -sum(widths) / 2
    for letter, width in zip(text, widths):
        middle, x = x + width / 2, x + width
        left, right = middle - 2.5, middle + 2.5
        strokes += {"I": [((middle, -6.0), (middle, 6.0), 0.9)],
                    "V": [((left, -6.0), (middle, 6.0), 0.9), ((right, -6.0), (middle, 6.0), 0.45)],
                    "X": [((left, -6.0), (right, 6.0), 0.9), ((right, -6.0), (left, 6.0), 0.45)]}[letter]
    return strokes + [((-x - 0.3, y), (x + 0.3, y), 0.45) for y in (-6.4, 6.4)]


def cover(x: float, y: float, stroke: Stroke) -> float:
    (ax, ay), (bx, by), half = stroke
    along = max(0.0, min(1.0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)))
    return half + 0.5 - math.hypot(x - ax - (bx - ax) * along, y - ay - (by - ay) * along)


def marks(radius: float, angle: float) -> float:
    """How much of a pixel the numerals and the minute track cover."""
    hour, minute = round(angle / math.tau * 12), round(angle / math.tau * 60)
    turn = angle - hour * math.tau / 12
    x, y = radius * math.sin(turn), 57 - radius * math.cos(turn)
    upright = -1 if 3 < hour % 12 < 9 else 1
    letters = max(cover(x * upright, y * upright, stroke) for stroke in numeral(NUMERALS[hour % 12]))
    tick = cover(radius * (angle - minute * math.tau / 60), radius, ((0, 69), (0, 72.5), 0.3 if minute % 5 else 1.1))
    return max(letters, tick, 0.55 - abs(radius - 67.5) * 0.6, 0.45 - abs(radius - 45) * 0.5)


def dial_color(i: int, j: int) -> int:
    x, y = i + 0.5 - 88, j + 0.5 - 88
    radius, angle = math.hypot(x, y), math.atan2(x, -y)
    if radius > 86:
        return INK if radius < 87.2 else CLEAR
    if radius > 76:  # the bezel: a broad ring, and a beaded one inside it
        slope = (radius - 82.7) / 3.5 if radius > 79.4 else (radius - 77.7) / 1.9
        beads = 0.16 * math.cos(angle * 90) * (radius <= 79.4)
        level = light(x / radius * slope, y / radius * slope, math.sqrt(max(0.0, 1 - slope * slope)), 0.3)
        return tone(BRASS, level + beads + 0.1 * math.cos(2 * angle + 1.3))
    ink = marks(radius, angle)
    if ink > 0.12:
        return EDGES[min(4, int(ink * 5 - 0.3))]
    sheen = 0.5 + 0.3 * math.cos(2 * angle + 1.3) * min(1.0, radius / 30)
    engraving = 0.11 * math.cos(radius * 1.25 + 1.7 * math.cos(angle * 12)) * (radius < 44)
    shadow = max(0.0, math.hypot(x - 2, y - 4) - 71) * 0.08
    return tone(ENAMEL, sheen + engraving - shadow, i, j, 0.7)


def cap() -> Canvas:
    canvas = Canvas(10, 10)
    ball(canvas, 5, 5, 4.2, 4.2, BRASS, 0.4)
    return canvas


def house(canvas: Canvas, x: int, foot: int, width: int, height: int, roof_height: int) -> None:
    walls, roofs = ramp("a89890 f4e4c8"), ramp("8c3834 d0603c")
    canvas.rect(x, foot - height, width, height, lambda i, _: walls[i < x + width * 0.66])
    top = foot - height
    ridge = 0.5 if roof_height > width else 0.25
    canvas.fill(polygon([(x - 1.5, top), (x + width * ridge, top - roof_height),
                         (x + width * (1 - ridge), top - roof_height), (x + width + 1.5, top)]),
                lambda i, _: roofs[i < x + width * 0.6])
    for i in range(x + 2, x + width - 1, 3):
        for j in range(top + 2, foot - 2, 5):
            canvas.rect(i, j, 1, 2, WINDOW)


def lake() -> Canvas:
    far = Canvas(320, SHORE)
    for x, base, width, height in ((20, 26, 60, 13), (160, 13, 44, 8), (300, 92, 50, 8), (196, 90, 40, 7)):
        cloud(far, x, base, width, height, ramp("b4c4e4 dce6f8 ffffff"))
    for x, top, slope in ((60, 70, 1.2), (150, 84, 1.3), (322, 104, 1.3), (-4, 76, 1.0), (222, 95, 1.25)):
        mountain(far, x, top, slope, ramp("54649c 6478ac 8094c0 98acd0 b0c4dc"), ramp("a8b8e4 fcfcff"), 19)
    woods = ramp("1c4444 2c6450 48885c")
    skyline = hills(far, 130, 16, 5, 3, ramp("3c7458 549058 78b05c a0cc6c"))
    for x in range(0, 320, 3):
        if noise(x / 22, 0, 4) > 0.42 and not 232 < x < 296:
            pine(far, x, skyline(x) + 3 + round(5 * chance(x, 1)), 9 + round(6 * chance(x, 2)), woods)
    for x in (228, 251, 281, 303):
        foliage(far, x, 142, 7, 6, woods, 2.6, x)
    for shape in ((262, 147, 7, 24, 13), (268, 148, 15, 10, 6), (234, 149, 12, 7, 5), (249, 150, 12, 9, 5),
                  (286, 150, 13, 7, 5), (216, 150, 9, 6, 4)):
        house(far, *shape)
    far.rect(0, SHORE - 1, 320, 1, woods[0])

    canvas = Canvas(320, 200)
    canvas.paste(far)
    mirrored = ramp("28505c 3c6c6c 4c6098 6c84b4 a4b4dc 94605c")
    for x, y in box(0, SHORE, 320, 200 - SHORE):
        depth = y - SHORE
        color = far.get(max(0, min(319, x + round((chance(0, y) - 0.5) * (1 + depth / 5)))), SHORE - 1 - depth * 5 // 4)
        if color != CLEAR and noise(x / 16, y * 0.9, 8) < 0.8 - depth / 130:
            canvas.put(x, y, color if color == WINDOW else nearest(mirrored, mix(color, 0x28508c, 0.3)))
    near = ramp("0c2428 143830 24543c")
    canvas.fill(oval(10, 206, 80, 20) | oval(330, 208, 60, 14), lambda x, y: tone(near, noise(x / 3, y / 2, 2) * 0.8))
    for x, height in ((3, 66), (19, 40), (32, 22), (317, 44)):
        pine(canvas, x, 198, height, near)
    return canvas


def nearest(colors: Ramp, color: int) -> int:
    return min(colors, key=lambda other: math.dist(other.to_bytes(3, "big"), color.to_bytes(3, "big")))


def sun_and_moon() -> Canvas:
    sun, moon = Canvas(24, 24), Canvas(24, 24)
    for radius, color in ((10, BRASS[7]), (9, BRASS[8]), (7.6, BRASS[9]), (6, BRASS[10])):
        sun.fill(oval(12, 12, radius, radius), color)
    moon.fill(oval(12, 12, 9, 9) - oval(16.5, 9.5, 8, 8),
              lambda x, y: STEEL[5] if noise(x / 2, y / 2, 1) > 0.7 else STEEL[6 + (x < 6)])
    return sheet([sun, moon])


def bell(shades: Ramp, swing: int = 0) -> Canvas:
    canvas = Canvas(32, 32)
    canvas.fill(oval(16 - 3 * swing, 22, 2, 2), shades[3])
    for y, half in enumerate((1, 1, 3, 4, 5, 5, 5, 5, 5, 6, 6, 7, 8), 8):
        lean = round(swing * (y - 12) / 4)
        for x in range(-half, half):
            canvas.put(16 + x + lean, y, tone(shades, 0.95 - abs((x + 0.5) / half + 0.4) * 0.5 - 0.25 * (y == 19)))
    return canvas.outlined()


def switch(on: bool) -> Canvas:
    canvas = Canvas(32, 32)
    track = oval(9, 16, 7, 7) | oval(23, 16, 7, 7) | box(9, 9, 14, 14)
    canvas.fill(track, lambda x, y: (GREEN[2:5] if on else STEEL[:3])[(x, y - 1) in track and 1 + (y > 12)])
    ball(canvas, 23 if on else 9, 16, 6, 6, STEEL[4:] if on else STEEL[2:7])
    return canvas.outlined()


def icons() -> Canvas:
    arrow, cursor = Canvas(32, 32), Canvas(32, 32)
    plate(arrow, polygon([(16, 8), (29, 23), (3, 23)]), BRASS, 0.65)
    cursor.fill(polygon([(16, 15), (24, 24), (19.5, 24), (16, 28)]) | line((20, 24), (22, 28)), STEEL[7])
    return sheet([bell(BRASS), bell(BRASS, -1), bell(BRASS, 1), bell(STEEL[:5]), switch(False), switch(True),
                  arrow.outlined(), cursor.outlined()])


def digits(width: int, height: int, pen_width: int, pen_height: int, depth: int) -> Canvas:
    cells = []
    for character in "0123456789:":
        mask = glyph(character, (width - pen_width - 3) / 4, (height - pen_height - depth - 2) / 6, pen_width,
                     pen_height)
        left, right = min(x for x, _ in mask), max(x for x, _ in mask)
        cells.append(Canvas(width, height))
        emboss(cells[-1], moved(mask, (width - 1 - left - right) // 2, 1), (STEEL[7], *GOLD[7:4:-1]), BRASS[3:0:-1],
               depth)
    return sheet(cells)


def letters() -> Canvas:
    cells = [Canvas(10, 10) for _ in range(60)]
    for character in STROKES:
        emboss(cells[ord(character) - 32], moved(glyph(character, 1, 1, 2, 1), 1, 1), STEEL[7:5:-1], (INK,), 1)
    return sheet(cells, 10)


def pictures() -> dict[str, Canvas]:
    return {"dial.png": Canvas(176, 176, dial_color), "cap.png": cap(), "lake.png": lake(), "icons.png": icons(),
            "sun_and_moon.png": sun_and_moon(), "letters.png": letters(), "digits.png": digits(12, 18, 2, 2, 1),
            "large_digits.png": digits(22, 38, 5, 4, 2), "edges.png": Canvas(len(EDGES), 1, lambda x, _: EDGES[x])}
