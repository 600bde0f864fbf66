"""Large things that stand behind the action: two for each level."""
from ..canvas import CLEAR, Canvas, box, line, oval, polygon, sheet
from ..landscape import foliage
from ..palette import BRICK, BROWN, FIRE, GOLD, GREEN, PINK, PURPLE, RED, STONE, TEAL, Ramp, tone
from ..shading import ball, chance, noise, plate, tube

WIDTH, HEIGHT = 80, 96


def tree() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for start, end, thick, thin in (((39, 66), (22, 44), 3, 2), ((41, 62), (58, 42), 3, 2), ((38, 88), (29, 97), 4, 2),
                                    ((42, 88), (51, 97), 4, 2), ((40, 96), (39, 40), 6, 4)):
        tube(canvas, start, end, thick, thin, BROWN[1:7], 0)
    canvas.relight([(x, y) for x, y in canvas.opaque() if noise(x / 1.5, y / 9, 2) > 0.62 or y < 62], -1)
    for x, y, width, height in ((40, 22, 25, 19), (19, 42, 16, 13), (61, 40, 16, 13), (40, 42, 16, 11)):
        foliage(canvas, x, y, width, height, GREEN[1:7], 5, x)
    for i in range(8):
        ball(canvas, 12 + 8 * i, 28 + 20 * chance(i, 0, 4), 1.8, 1.8, RED[3:])
    return canvas.outlined(GREEN[0])


def hedge() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for y in (84, 90):
        plate(canvas, box(38, y, 28, 2), BROWN[4:])
    for x in (44, 52, 60):
        plate(canvas, polygon([(x, 96), (x, 81), (x + 2, 78), (x + 4, 81), (x + 4, 96)]), BROWN[4:])
    foliage(canvas, 30, 90, 14, 12, GREEN[1:7], 4)
    return canvas.outlined(GREEN[0])


def crystals(shades: Ramp, size: float) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for x, lean, height, half in ((35, -0.35, 34, 5), (46, 0.4, 30, 4), (40, 0.05, 48, 6), (31, -0.8, 14, 3),
                                  (48, 0.8, 13, 3), (38, -0.15, 17, 4)):
        top, shoulder = 96 - height * size, 96 - (height - 1.6 * half) * size
        tip, neck = x + lean * (96 - top), x + lean * (96 - shoulder)
        for left, right, level in ((-1, -0.3, 0.75), (-0.3, 0.4, 0.5), (0.4, 1, 0.2)):
            face = polygon([(x + left * half, 97), (neck + left * half, shoulder), (tip, top),
                            (neck + right * half, shoulder), (x + right * half, 97)])
            for i, j in face:
                canvas.put(i, j, tone(shades, level + 0.2 * (j < shoulder) - 0.25 * (j - top) / (96 - top), i, j, 0.6))
        canvas.fill(line((tip, top + 1), (neck - 0.3 * half, shoulder), (neck - 0.3 * half - lean * 5, shoulder + 5)),
                    shades[-1])
    return canvas.outlined(shades[0])


def flag() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    tube(canvas, (40, 30), (40, 95), 1.4, 1.8, BROWN[1:7])
    cloth = polygon([(30, 36), (50, 36), (50, 74), (40, 66), (30, 74)])
    canvas.fill(cloth, lambda x, y: tone(RED[1:5], 0.25 + 0.8 * noise(x / 3, y / 30, 1)))
    canvas.fill({(x, y) for x, y in cloth if x in (31, 48)}, GOLD[4])
    canvas.fill(oval(40, 55, 4.5, 5) | polygon([(36, 53), (41, 42), (44, 53)]), GOLD[5])
    canvas.fill(oval(40, 56.5, 2, 3), FIRE[3])
    tube(canvas, (27, 35), (53, 35), 1.3, 1.3, GOLD[2:])
    tube(canvas, (40, 30), (40, 22), 2.3, 0.5, GOLD[2:])
    return canvas.outlined(BRICK[0])


def arch() -> Canvas:
    """A ruin, with ivy."""
    canvas = Canvas(WIDTH, HEIGHT)
    for row in range(10):
        for x in range(8 - row % 2 * 6, 68, 12):
            if row < 10 - abs(x - 26) / 9 - 1.5 * chance(x, row):
                plate(canvas, box(x, 88 - 8 * row, 12, 8) & box(8, 0, 62, 96), BRICK[1:6], 0.4 + 0.2 * chance(row, x))
    canvas.relight((oval(38, 60, 17, 19) | box(21, 60, 34, 36)), 1)
    canvas.fill(oval(38, 60, 13, 15) | box(25, 60, 26, 36), CLEAR)
    for x, y, width, height in ((14, 88, 9, 9), (13, 70, 4, 10), (62, 92, 9, 5)):
        foliage(canvas, x, y, width, height, GREEN[:4], 2.5)
    return canvas.outlined(STONE[0])


def props() -> Canvas:
    return sheet([tree(), hedge(), crystals((PURPLE[0], *PINK[2:]), 1.1), crystals(TEAL[1:], 0.6), flag(), arch()])
