"""Each room is a far picture, something that passes in front of it, and a near picture with the floor."""
from ..canvas import CLEAR, Canvas, Mask, box, line, moved, oval, polygon, rim
from ..lettering import word
from ..palette import (BLUE, BRICK, BROWN, FIRE, GOLD, GREEN, INK, NIGHT, PINK, PURPLE, RED, STEEL, STONE, TEAL, WHITE,
                       Ramp, lighter, tone)
from ..shading import ball, chance, drop_shadow, glow, noise, plate, tube

FLOOR = 128


def masonry(canvas: Canvas, mask: Mask, shades: Ramp, shade: int, width: int = 10, height: int = 5) -> None:
    def paint(x: int, y: int) -> int:
        along = x + y // height % 2 * width // 2
        if y % height == 0 or along % width == 0:
            return shades[shade - 1]
        worn = chance(along // width, y // height) + 0.5 * noise(x / 30, y / 20)
        return shades[shade + (worn > 1.05 or (worn > 0.7 and y % height == 1)) - (worn < 0.3)]
    canvas.fill(mask, paint)


def paving(canvas: Canvas, top: int, bottom: int, shades: Ramp, shade: int, rows: tuple[int, ...], width: int) -> None:
    """Slabs whose joints run to a point far behind the wall."""
    def paint(x: int, y: int) -> int:
        column, row = (x - 160) / (1 + (y - FLOOR) / 90) / width, sum(y > edge for edge in rows)
        if y in rows or column % 1 < 0.9 / width:
            return shades[shade - 1]
        stain = noise(x / 22, y / 6, 4, 3) + 0.3 * chance(int(column + 99), row) + 0.12 * chance(x, y)
        return shades[shade + (y - 1 in rows or stain > 0.95) - (stain < 0.4)]
    canvas.rect(0, top, 320, bottom - top, paint)


def skyline(canvas: Canvas, foot: int, tallest: int, shade: int, lamp: int, seed: int) -> None:
    x = -5
    while x < 320:
        width, top = 14 + int(chance(x, seed) * 20), foot - int(tallest * (0.35 + 0.65 * chance(x, seed, 1)))
        canvas.fill(box(x, top, width, 200 - top) | box(x + 3, top - 4, width - 7, 4) | box(x + 6, top - 11, 1, 8),
                    NIGHT[shade])
        canvas.rect(x, top, 2, 200 - top, NIGHT[shade + 1])
        canvas.fill([(i + k, j) for i in range(x + 4, x + width - 2, 4) for j in range(top + 3, foot, 4)
                     for k in (0, 1) if chance(i // 7, j, seed) < 0.3], lamp)
        x += width + int(chance(x, seed, 2) * 6)


def city(sky: Ramp) -> Canvas:
    canvas = Canvas(320, 200, lambda x, y: tone(sky, y / 112 + 0.3 * (noise(x / 70, y / 7, 1, 2) - 0.5), x, y, 0.7))
    skyline(canvas, 120, 70, 4, PINK[3], 1)
    skyline(canvas, 130, 58, 2, GOLD[3], 2)
    return canvas


def neon(canvas: Canvas, text: str, x: int, y: int, shades: Ramp) -> None:
    letters = moved(word(text, 1.5, 1.7, 1, 1, 4), x, y)
    width = max(i for i, _ in letters) - x
    glow(canvas, x + width / 2, y + 8, width / 2 + 26, 30, 2.4)
    plate(canvas, box(x - 5, y - 4, width + 11, 19), shades, 0.1, 0)
    canvas.fill(rim(letters), shades[3])
    canvas.fill(letters, shades[7])


def window(canvas: Canvas, x: int, y: int, lit: bool) -> None:
    plate(canvas, box(x - 2, y - 2, 24, 28), STONE, 0.25)
    canvas.rect(x, y, 20, 24, lambda i, j: tone(GOLD[2:6], (j - y) / 24 - 0.4 * (j % 3 == 0 and j < y + 12)) if lit
                else NIGHT[2 + ((i + j) % 16 < 4)])
    canvas.fill(box(x + 9, y, 2, 24) | box(x, y + 12, 20, 1), STONE[0])
    plate(canvas, box(x - 4, y + 25, 28, 3), STONE, 0.45)


def noodle_bar(canvas: Canvas) -> None:
    plate(canvas, box(8, 68, 104, 60), BROWN, 0.25)
    canvas.rect(13, 72, 62, 38, lambda x, y: tone(GOLD[1:5], (y - 70) / 34, x, y, 0.7))
    for x in range(16, 72, 6):
        tube(canvas, (x + 1, 87 + 2 * chance(x, 0)), (x + 1, 92), 1, 2, (GREEN, RED, BROWN)[x // 6 % 3][1:6])
        if x % 18 == 4:
            canvas.fill(oval(x + 2, 105, 5, 4.5) - box(0, 0, 320, 105), STEEL[6])
    canvas.fill(box(13, 94, 62, 2) | box(43, 72, 2, 38), BROWN[2])
    for x in range(13, 72, 16):
        plate(canvas, box(x, 113, 14, 12), BROWN, 0.33)
    plate(canvas, box(81, 72, 26, 56), RED, 0.25)
    canvas.rect(85, 80, 18, 20, GOLD[3])
    canvas.fill(box(93, 80, 2, 20) | box(85, 89, 18, 1), RED[1])
    canvas.rect(103, 104, 2, 4, GOLD[5])
    awning = polygon([(8, 60), (112, 60), (117, 71), (3, 71)]).union(*(oval(x, 71, 4, 4) for x in range(7, 117, 8)))
    drop_shadow(canvas, awning, 0, 5)
    canvas.fill(awning, lambda x, y: (RED[3], STONE[6])[(x - 3) // 8 % 2])
    canvas.relight(awning & (box(0, 71, 320, 6) | box(0, 60, 320, 3)), -1)
    neon(canvas, "NOODLES", 25, 42, PINK)


def alley() -> Canvas:
    canvas = Canvas(320, 200)
    canvas.fill([(x, y) for x, y in box(122, 78, 80, 50) if (x + y) % 7 == 0 or (x - y) % 7 == 0], STEEL[2])
    for start, end in (((122, 77), (202, 77)), ((162, 74), (162, 128))):
        tube(canvas, start, end, 1.4, 1.4, STEEL[:6])
    masonry(canvas, box(0, 0, 124, FLOOR), BRICK, 2)
    masonry(canvas, box(200, 0, 120, FLOOR), NIGHT, 3, 14, 6)
    canvas.relight(box(118, 0, 6, FLOOR) | box(200, 0, 5, FLOOR), -1)
    for x, lit in ((14, False), (50, True), (86, False), (222, True), (272, False)):
        window(canvas, x, 4, lit)
    noodle_bar(canvas)
    plate(canvas, box(222, 64, 78, 64), STEEL, 0.2)
    canvas.rect(226, 68, 70, 60, lambda x, y: STEEL[(3, 2, 2, 1)[y % 4]])
    tag = moved(word("RIOT", 2.2, 2.4, 3, 3, 2, 0.3), 231, 92)
    canvas.fill(rim(tag | rim(tag)) | rim(tag), PURPLE[1])
    canvas.fill(tag, lambda x, y: lighter(GREEN[4] if y < 101 else TEAL[3], -(y % 4 == 3)))
    neon(canvas, "ARCADE", 231, 44, TEAL)
    tube(canvas, (310, 0), (310, 124), 2.4, 2.4, STEEL[:6])
    paving(canvas, FLOOR, 148, STONE, 3, (FLOOR, 137), 26)
    canvas.rect(0, 148, 320, 6, lambda x, y: STONE[1 if x % 44 == 0 else (5, 4, 2, 2, 1, 0)[y - 148]])
    canvas.rect(0, 154, 320, 46, lambda x, y: tone(STEEL[1:4], 0.1 + 0.45 * noise(x / 30, y / 7, 2, 3)
                                                   + 0.25 * chance(x, y), x, y, 0.3))
    canvas.fill([(x, y) for x, y in box(0, 188, 320, 3) if (x + y) % 80 < 44 and chance(x, y) < 0.85], GOLD[2])
    for x, y in box(0, 156, 320, 44):  # puddles mirror the signs
        if noise(x / 42, y / 8, 11, 2) > 0.6:
            mirrored = canvas.get(x + int(4 * chance(y, 0)) - 2, 76 - (y - 156))
            canvas.put(x, y, NIGHT[3] if mirrored == CLEAR or y % 3 == 0 else lighter(mirrored, -1))
    plate(canvas, oval(176, 172, 17, 5), STONE, 0.3)
    canvas.relight([(x, y) for x, y in oval(176, 172, 14, 3.5) if (x + 2 * y) % 4 == 0], -2)
    glow(canvas, 52, 136, 66, 13, 2)
    glow(canvas, 262, 136, 50, 10, 1.4)
    return canvas


def taxi() -> Canvas:
    canvas = Canvas(84, 32)
    plate(canvas, box(35, 1, 11, 4), STEEL, 0.85)
    plate(canvas, polygon([(1, 25), (2, 16), (20, 14), (28, 5), (56, 5), (64, 14), (82, 15), (83, 25)]), GOLD, 0.5)
    canvas.fill(polygon([(24, 14), (30, 7), (55, 7), (60, 14)]) - box(42, 0, 2, 20), NIGHT[2])
    canvas.fill([(x, y) for x, y in box(22, 17, 42, 4) if (x // 2 + (y - 1) // 2) % 2], INK)
    canvas.rect(1, 17, 3, 3, WHITE)
    for x in (17, 67):
        canvas.fill(oval(x, 25, 6.5, 6.5), INK)
        ball(canvas, x, 25, 3, 3, STEEL)
    return canvas


def tunnel() -> Canvas:
    canvas = Canvas(320, 200, STONE[0])
    masonry(canvas, box(0, 0, 320, 112), TEAL, 2, 8, 6)
    masonry(canvas, box(0, 37, 320, 11), GOLD, 2, 4, 6)
    for x, shades, text in ((62, PINK, "POP"), (216, FIRE, "JAZZ")):
        plate(canvas, box(x - 2, 54, 46, 44), STEEL, 0.4)
        canvas.rect(x, 56, 42, 40, lambda i, j: tone(shades[1:5], (j - 56) / 40, i, j, 0.8))
        ball(canvas, x + 21, 70, 10, 10, GOLD[2:], 0.4)
        canvas.fill(moved(word(text, 1, 1, 2, 1, 2), x + 21 - 4 * len(text), 85), WHITE)
    plate(canvas, box(124, 60, 72, 17), BLUE, 0.25)
    canvas.fill(moved(word("IRON ST", 1, 1, 2, 1, 2), 135, 65), WHITE)
    canvas.relight([(x, y) for x, y in box(0, 70, 320, 42) if noise(x / 4, y / 40, 3, 2) < (y - 70) / 60], -1)
    canvas.rect(0, 119, 320, 1, STEEL[4])
    return canvas


def train() -> Canvas:
    canvas = Canvas(760, 84)
    for left in range(0, 760, 190):
        canvas.rect(left - 6, 14, 8, 64, STONE[0])
        plate(canvas, box(left + 2, 4, 184, 80) | box(left + 6, 0, 176, 4), STEEL, 0.55, 0.35)
        canvas.relight([(x, y) for x, y in box(left + 2, 58, 184, 24) if y % 3 == 0], -1)
        canvas.rect(left + 2, 48, 184, 6, RED[3])
        for i, x in enumerate(range(left + 10, left + 180, 35)):
            if i % 2:
                plate(canvas, box(x - 2, 12, 32, 70), STEEL, 0.48)
            canvas.rect(x, 18, 28, 25, lambda a, b: GOLD[6 if b < 23 else 5 if (a + b) % 22 > 4 else 7])
            if chance(x, 3) < 0.6:
                canvas.fill(oval(x + 9, 31, 3.5, 4) | oval(x + 9, 43, 8, 8) & box(x, 18, 28, 25), BROWN[3])
            canvas.fill(rim(box(x, 18, 28, 25)) | (box(x + 14, 12, 1, 70) if i % 2 else set()), STEEL[1])
    return canvas


def platform() -> Canvas:
    canvas = Canvas(320, 200)
    paving(canvas, FLOOR - 3, 200, STONE, 3, (133, 142, 153, 167, 184), 24)
    canvas.rect(0, FLOOR - 3, 320, 6, lambda x, y: GOLD[2 if x % 3 == y % 2 == 0 else 3 + (y == FLOOR - 3)])
    for x in (24, 280):
        drop_shadow(canvas, box(x, 128, 16, 6), 5, 3)
        plate(canvas, box(x, 20, 16, 112), GREEN, 0.3, 0.1)
        canvas.relight(box(x + 4, 20, 8, 104), -1)
        canvas.relight([(x + side, y) for side in (2, 13) for y in range(30, 124, 6)], 2)
        plate(canvas, box(x - 3, 124, 22, 10), GREEN, 0.28)
    for left in range(0, 320, 40):
        plate(canvas, box(left, 0, 40, 29), STONE, 0.16)
    for x in (80, 160, 240):
        glow(canvas, x, 27, 42, 18, 3)
        tube(canvas, (x - 18, 30), (x + 18, 30), 1.8, 1.8, TEAL[5:], 0.6)
        glow(canvas, 160 + (x - 160) * 1.3, 160, 52, 20, 1.6)
    return canvas


def roof() -> Canvas:
    canvas = Canvas(320, 200)
    masonry(canvas, box(0, 112, 320, 16), BRICK, 3)
    for left in range(0, 320, 32):
        plate(canvas, box(left, 108, 32, 5), BRICK, 0.7, seam=False)
    paving(canvas, FLOOR, 200, BRICK, 2, (FLOOR, 140, 156, 177), 44)
    canvas.relight(box(0, FLOOR, 320, 5), -1)
    ring = oval(160, 167, 88, 24) - oval(160, 166.5, 81, 21)
    ring |= polygon([(134, 155), (142, 155), (140, 164), (180, 164), (178, 155), (186, 155), (193, 179), (183, 179),
                     (181, 168), (139, 168), (137, 179), (127, 179)])
    canvas.fill([pixel for pixel in ring if chance(*pixel) < 0.9], GOLD[2])
    masonry(canvas, box(0, 52, 62, 80), BRICK, 3)
    canvas.relight(box(52, 52, 10, 80), 1)
    plate(canvas, box(0, 47, 66, 6), STONE, 0.45)
    plate(canvas, box(10, 70, 30, 62), TEAL, 0.2)
    plate(canvas, box(15, 76, 20, 18), TEAL, 0.12)
    canvas.rect(35, 102, 3, 2, GOLD[5])
    glow(canvas, 25, 66, 24, 20, 2.5)
    ball(canvas, 25, 62, 4, 2.5, GOLD[5:])
    for x in (262, 302):
        tube(canvas, (x, 84), (x, 130), 1.6, 1.6, STEEL[:4])
    canvas.fill(line((262, 88), (302, 108), (262, 128)) | line((302, 88), (262, 108), (302, 128)), STEEL[1])
    canvas.rect(257, 46, 50, 39, lambda x, y: tone(BROWN[:7], 0.95 - (x - 257) / 60 - 0.15 * (x % 5 == 0)))
    for y in (52, 65, 79):
        canvas.relight(box(257, y, 50, 2), -2)
    plate(canvas, polygon([(253, 47), (282, 31), (311, 47)]), STEEL, 0.3)
    plate(canvas, box(196, 104, 42, 28), STEEL, 0.45)
    canvas.fill(oval(210, 118, 10, 10), lambda x, y: STEEL[0 if y % 2 else 2])
    canvas.fill([(x, y) for x, y in box(224, 109, 10, 18) if y % 3 == 0], STEEL[1])
    return canvas


def airship() -> Canvas:
    canvas = Canvas(74, 30)
    plate(canvas, polygon([(56, 12), (66, 1), (72, 1), (69, 12), (72, 23), (66, 23)]), PURPLE, 0.3)
    plate(canvas, box(24, 22, 16, 6), NIGHT, 0.4)
    ball(canvas, 34, 12, 33, 11, (*NIGHT[2:7], PINK[6]), 0.2, 0.5)
    canvas.fill(moved(word("FIGHT", 1, 1, 1, 1, 2), 18, 9) | {(x, 25) for x in range(26, 39, 3)}, GOLD[5])
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "alley_far.png": city((*NIGHT[1:6], PINK[2])), "taxi.png": taxi(), "alley.png": alley(),
        "subway_far.png": tunnel(), "train.png": train(), "subway.png": platform(),
        "roof_far.png": city((NIGHT[3], NIGHT[5], PINK[2], PINK[3], RED[5], FIRE[5], GOLD[6])),
        "airship.png": airship(), "roof.png": roof(),
    }
