"""The ship, which faces right, and its enemies, which face left."""
import math

from ..canvas import Canvas, Mask, Point, box, line, oval, polygon, sheet
from ..palette import BLUE, BRICK, BROWN, FIRE, GOLD, GREEN, PINK, PURPLE, RED, STEEL, TEAL, tone
from ..shading import ball, chance, glow, light, noise, plate, tube


def both_sides(points: list[Point], middle: float) -> Mask:
    """A shape and its mirror image below it."""
    return polygon(points) | polygon([(x, 2 * middle - y) for x, y in points])


def ship(bank: int) -> Canvas:
    """Seen from the side, a roll shows more of one wing and less of the other."""
    canvas = Canvas(32, 22)
    up, down = 6.5 + 1.3 * bank, 6.5 + 1.3 * abs(bank) - (bank < 0)
    plate(canvas, polygon([(3, 10 - up), (7, 10 - up), (16, 10), (5, 10)]), BLUE, 0.5)
    canvas.fill(box(3, round(10 - up), 5, 1), FIRE[4])
    plate(canvas, polygon([(3, 8), (13, 7), (21, 8), (31.5, 12), (31, 13), (20, 14.5), (3, 14)]), STEEL, 0.74, 0.4)
    canvas.fill(line((21, 12), (27, 12)), RED[4])
    tube(canvas, (3.5, 11), (8, 11), 2.6, 2.6, STEEL[1:], 0.4)
    canvas.fill(box(1, 10, 1, 2), BLUE[6])
    ball(canvas, 19, 8.8 + 0.4 * bank, 4.6, 2.3, GOLD[1:], 0.5)
    plate(canvas, polygon([(8, 12), (19, 12), (9, 12 + down), (4, 12 + down)]), BLUE, 0.58 + 0.06 * bank)
    canvas.fill(box(4, round(11 + down), 6, 1), FIRE[4])
    return canvas.outlined()


def dart(frame: int) -> Canvas:
    canvas = Canvas(24, 20)
    plate(canvas, both_sides([(6, 2), (15, 2), (21, 6), (17, 10), (12, 10), (14, 5)], 10), RED, 0.58)
    tube(canvas, (3, 10), (16, 10), 1.4, 3.6, STEEL[1:], 0.4)
    ball(canvas, 11, 10, 3, 2, GREEN[2:], 0.5)
    canvas.fill(oval(20.5, 10, 1.5 + frame, 1.4), FIRE[5 + frame])
    return canvas.outlined()


def spinner(turn: float) -> Canvas:
    canvas = Canvas(22, 22)
    for blade in range(3):
        start = turn + blade * math.tau / 3
        corners = [(11 + reach * math.cos(start + bend), 11 + reach * math.sin(start + bend))
                   for reach, bend in ((3, -0.9), (9, -0.4), (10.4, 0.1), (10, 0.75), (7, 0.45), (3, 0.9))]
        plate(canvas, polygon(corners), GOLD, 0.6)
    ball(canvas, 11, 11, 5.4, 5.4, PURPLE, 0.5)
    ball(canvas, 10.5, 11, 2.4, 2.4, TEAL[3:], 0.6)
    return canvas.outlined()


def gunship(frame: int) -> Canvas:
    canvas = Canvas(52, 36)
    plate(canvas, both_sides([(22, 12), (32, 2), (44, 1), (40, 14)], 18), GREEN, 0.4)
    for y in (9, 27):
        canvas.fill(oval(46, y, 3 + 2 * frame, 2), FIRE[4 + frame])
        tube(canvas, (9, y), (26, y), 1.2, 1.6, STEEL[1:])
        tube(canvas, (27, y), (41, y), 3.8, 3.4, STEEL, 0.4)
        canvas.fill(box(31, y - 3, 2, 6), lambda i, j: GOLD[5 if j < y else 3])
    plate(canvas, both_sides([(2, 18), (4, 15), (17, 11), (44, 12), (48, 15), (48, 18)], 18), GREEN, 0.52, 0.5)
    plate(canvas, both_sides([(25, 18), (27, 14), (42, 15), (43, 18)], 18), STEEL, 0.45)
    for x in range(30, 41, 3):
        canvas.rect(x, 16, 1, 4, STEEL[1])
    ball(canvas, 15, 17.5, 6, 3.2, RED[1:], 0.6)
    return canvas.outlined()


def carrier(frame: int) -> Canvas:
    canvas = Canvas(26, 22)
    plate(canvas, both_sides([(13, 7), (18, 1), (24, 1), (21, 9)], 11), STEEL, 0.6)
    ball(canvas, 12, 11, 10.5, 7.5, STEEL[2:], 0.4)
    plate(canvas, box(16, 5, 3, 12), FIRE, 0.55)
    canvas.fill(oval(9.5, 11, 5.2, 5.2), STEEL[1])
    ball(canvas, 9.5, 11, 4.2, 4.2, TEAL[1 + abs(2 - frame):], 0.6)
    return canvas.outlined()


def rock(size: int, turn: float, seed: int) -> Canvas:
    """The lumps and craters turn, and the light stays where it is."""
    radius = size / 2 - 1.5
    craters = [(chance(i, seed) * 1.5 - 0.75, chance(i, seed, 1) * 1.5 - 0.75, 0.16 + 0.16 * chance(i, seed, 2))
               for i in range(size // 5)]

    def height(x: float, y: float) -> float:
        dx, dy = (x - size / 2) / radius, (y - size / 2) / radius
        u, v = dx * math.cos(turn) - dy * math.sin(turn), dx * math.sin(turn) + dy * math.cos(turn)
        bulk = (0.66 + 0.4 * noise(u * 1.7 + 9, v * 1.7 + 9, seed, 2)) ** 2 - u * u - v * v
        dents = sum(0.45 * math.sqrt(max(0.0, r * r - (u - a) ** 2 - (v - b) ** 2)) for a, b, r in craters)
        return radius * (math.sqrt(bulk) - dents) if bulk > 0 else -1

    canvas = Canvas(size, size)
    canvas.fill([(x, y) for x, y in box(0, 0, size, size) if height(x + 0.5, y + 0.5) > -1], lambda x, y: tone(
        BROWN, 0.06 + light(height(x, y + 0.5) - height(x + 1, y + 0.5), height(x + 0.5, y) - height(x + 0.5, y + 1), 1,
                            0.1), x, y, 0.3))
    return canvas.outlined()


def turret(angle: float) -> Canvas:
    canvas = Canvas(28, 26)
    tube(canvas, (14, 15), (14 - 11 * math.cos(angle), 15 - 11 * math.sin(angle)), 2.4, 1.8, STEEL[1:], 0.4)
    ball(canvas, 14, 17, 7.5, 7.5, RED, 0.5)
    ball(canvas, 14, 15, 2, 2, GOLD[3:])
    plate(canvas, polygon([(2, 25), (5, 19), (23, 19), (26, 25)]), STEEL, 0.5)
    canvas.fill(box(7, 21, 14, 2), lambda x, y: GOLD[4] if (x + y) % 4 < 2 else STEEL[0])
    return canvas.outlined()


def pod(frame: int) -> Canvas:
    canvas = Canvas(40, 24)
    canvas.fill(oval(34, 12, 3 + 2 * frame, 3), PINK[5 + frame])
    for y in (9, 15):
        tube(canvas, (3, y), (16, y), 1.6, 2, STEEL[1:], 0.4)
    plate(canvas, both_sides([(11, 12), (12, 6), (19, 2), (31, 3), (34, 8), (34, 12)], 12), STEEL, 0.5, 0.45)
    plate(canvas, both_sides([(17, 6), (21, 1), (33, 1), (30, 6)], 12), RED, 0.5)
    ball(canvas, 22, 12, 3.6, 3.6, PINK[2 + frame:], 0.6)
    return canvas.outlined()


def boss(pulse: int) -> Canvas:
    canvas = Canvas(124, 104)
    for y in (30, 52, 74):
        canvas.fill(oval(112, y, 7 + pulse, 4.5), PINK[4])
        canvas.fill(oval(111, y, 4 + pulse, 2.5), PINK[7])
        tube(canvas, (84, y), (104, y), 9, 7, STEEL[:7], 0.4)
        for x in (98, 102):
            canvas.relight(box(x, y - 8, 1, 16), -2)
    plate(canvas, both_sides([(56, 26), (78, 3), (112, 1), (100, 12), (90, 32)], 52), RED, 0.36)
    plate(canvas, both_sides([(34, 52), (38, 30), (58, 17), (88, 20), (97, 38), (97, 52)], 52), STEEL, 0.34, 0.3)
    for y in (41, 46, 58, 63):
        tube(canvas, (52, y), (92, y), 1.8, 1.8, BRICK[1:], 0.4)
    plate(canvas, both_sides([(66, 52), (70, 44), (90, 45), (93, 52)], 52), STEEL, 0.5)
    for i in range(5):
        canvas.rect(72 + 4 * i, 49, 2, 6, TEAL[6] if i == pulse + 1 else TEAL[2])
    for jaw in ([(62, 36), (64, 17), (86, 19), (94, 36)], [(40, 36), (44, 20), (64, 14), (70, 22), (66, 38)],
                [(2, 40), (14, 27), (32, 19), (48, 19), (46, 35), (26, 35)]):
        for half in (jaw, [(x, 104 - y) for x, y in jaw]):
            plate(canvas, polygon(half), STEEL, 0.6 if half is jaw else 0.48, 0.3)
    plate(canvas, both_sides([(13, 31), (31, 22), (44, 22), (43, 27), (29, 27)], 52), RED, 0.52)
    for x in (14, 21, 28):
        plate(canvas, both_sides([(x, 36), (x + 6, 35), (x + 1, 43)], 52), GOLD, 0.65, seam=False)
    for y in (26, 73):
        for x in range(72, 86, 3):
            canvas.rect(x, y, 2, 6, lambda i, j: STEEL[1] if j < y + 5 else STEEL[6])
        canvas.fill(box(50, y, 12, 5), lambda i, j: GOLD[4] if (i + j) % 6 < 3 else STEEL[1])
    ball(canvas, 42, 52, 17, 17, STEEL[:7], 0.3)
    canvas.fill(oval(40, 52, 12.5, 12.5), STEEL[0])
    ball(canvas, 40, 52, 11, 11, FIRE[1:], 0.4, 0.4)
    glow(canvas, 38, 52, 10, 10, 1 + pulse)
    canvas.fill(oval(37, 52, 1.5 + pulse / 2, 7), RED[0])
    return canvas.outlined()


def icons() -> Canvas:
    life = Canvas.from_text("............ ..bb........ ..Bbb....... .swwwwgg.... .swwwwwwwww. .sSBBBSSS... "
                            "..BBb....... ..bb........ ............ ............",
                            {"b": BLUE[3], "B": BLUE[5], "w": STEEL[7], "s": STEEL[4], "S": STEEL[5], "g": GOLD[5]})
    bomb = Canvas(12, 10)
    ball(bomb, 6, 4.5, 3.6, 3.6, RED[1:], 0.6)
    return sheet([life.outlined(), bomb.outlined()])


def pictures() -> dict[str, Canvas]:
    return {
        "ship.png": sheet([ship(bank) for bank in range(-2, 3)]),
        "dart.png": sheet([dart(frame) for frame in range(2)]),
        "spinner.png": sheet([spinner(math.tau / 18 * i) for i in range(6)]),
        "gunship.png": sheet([gunship(frame) for frame in range(2)]),
        "carrier.png": sheet([carrier(frame) for frame in range(4)]),
        "boulder.png": sheet([rock(38, math.tau / 32 * i, 4) for i in range(32)], 8),
        "pebble.png": sheet([rock(18, -math.tau / 16 * i, 7) for i in range(16)], 8),
        "turret.png": sheet([turret(math.pi / 8 * i) for i in range(9)]),
        "pod.png": sheet([pod(frame) for frame in range(2)]),
        "boss.png": sheet([boss(pulse) for pulse in (0, 1, 2, 3, 2, 1)], 3),
        "icons.png": icons(),
    }
