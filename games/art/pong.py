"""Pong: a neon court, and a sunset behind the title."""
import math

from .canvas import Canvas, box, line, oval, polygon, rim, sheet
from .lettering import chrome, logo
from .palette import BLUE, FIRE, GOLD, INK, NIGHT, PINK, PURPLE, STEEL, WHITE, Ramp, lighter, tone
from .shading import ball, chance, glow, noise, plate, tube

TOP, BOTTOM, HORIZON = 32, 192, 128


def floor(x: int, y: int) -> int:
    """Hexagonal tiles, tinted towards each player's end."""
    row = (y - TOP) // 12
    near = sorted((math.hypot(x + 0.5 - cx, (y + 0.5 - cy) * 1.15), cx, cy)
                  for j in (row - 1, row, row + 1, row + 2) for cy in [TOP + 8 + 12 * j]
                  for i in (0, 1) for cx in [((x - 8 * (j % 2)) // 16 + i) * 16 + 8 * (j % 2)])
    (first, cx, cy), (second, _, _) = near[:2]
    end = abs(cx - 160) / 160 + 0.3 * chance(abs(cx - 160), cy)
    shades = NIGHT[1:] if end < 0.85 else BLUE if cx < 160 else PINK
    if second - first < 1.1:
        return NIGHT[0] if end < 0.85 else NIGHT[1]
    return shades[1 if second - first < 2.6 and y < cy - 2 or end > 1.15 or end < 0.3 else 0]


def court() -> Canvas:
    canvas = Canvas(320, 200, floor)
    middle = (TOP + BOTTOM) // 2
    marks = oval(160, middle, 34, 34) - oval(160, middle, 32.5, 32.5)
    marks |= {(x, y) for x, y in box(159, TOP, 2, BOTTOM - TOP) if (y - TOP + 3) % 10 > 3}
    marks -= oval(160, middle, 9, 9)
    canvas.fill(rim(marks), NIGHT[3])
    canvas.fill(marks, NIGHT[6])
    for x, shades in ((0, BLUE), (320, PINK)):
        arc = oval(x, middle, 52, 52) - oval(x, middle, 51, 51)
        canvas.fill(arc, shades[3])
        canvas.rect(min(x, 318), TOP, 2, BOTTOM - TOP, shades[4])
    canvas.relight(box(0, TOP, 320, 4), -1)
    canvas.rect(0, 0, 320, TOP, STEEL[0])
    for left in range(0, 320, 40):
        plate(canvas, box(left, BOTTOM + 3, 39, 6), STEEL, 0.25)
    for left in (0, 200):
        plate(canvas, box(left, 0, 120, 28), STEEL, 0.25, 0.15)
        canvas.rect(left + 7, 3, 107, 22, NIGHT[1])
    plate(canvas, box(121, 0, 78, 28), STEEL, 0.4)
    for left in (124, 162):
        canvas.rect(left, 2, 34, 23, lambda x, y: NIGHT[1 + y % 2])
    for top in (TOP - 4, BOTTOM):
        for row, shade in enumerate((3, 7, 5, 2)):
            canvas.fill(box(0, top + row, 320, 1), lambda x, y: tone(
                (BLUE[shade], PURPLE[shade], PINK[shade]), (x - 100) / 120, x, y, 1))
    return canvas


def bat(shades: Ramp, flash: int) -> Canvas:
    canvas = Canvas(12, 38)
    tube(canvas, (6, 5), (6, 33), 4.2, 4.2, STEEL[1:], 0.5)
    canvas.fill(box(2, 8, 8, 22), lambda x, y: shades[(4, 6, 5, 4, 4, 3, 3, 2)[x - 2]])
    canvas.fill(box(2, 7, 8, 1) | box(2, 30, 8, 1), STEEL[1])
    canvas.fill(box(5, 12, 2, 14), shades[7])
    canvas.fill(rim(box(5, 12, 2, 14)), shades[5])
    canvas.relight(list(canvas.opaque()), flash)
    return canvas.outlined(shades[2 + flash] if flash else INK)


def striped_ball(turn: float) -> Canvas:
    canvas, stripe = Canvas(12, 12), Canvas(12, 12)
    ball(canvas, 6, 6, 4.6, 4.6, STEEL[4:] + (WHITE,), 0.4)
    ball(stripe, 6, 6, 4.6, 4.6, FIRE[2:7], 0.4)
    canvas.fill([(x, y) for x, y in canvas.opaque()
                 if abs((x - 5.5) * math.sin(turn) - (y - 5.5) * math.cos(turn)) < 1.2], stripe.get)
    return canvas.outlined()


def sunset() -> Canvas:
    sky = (*NIGHT[:5], PINK[2], PINK[3], PINK[4], FIRE[4])
    canvas = Canvas(320, 200, lambda x, y: tone(sky, (y / HORIZON) ** 1.5, x, y, 0.8))
    for x, y in box(0, 0, 320, 80):
        if chance(x, y) < 0.006:
            canvas.put(x, y, tone(STEEL[3:], chance(x, y, 1)))
    sun = {(x, y) for x, y in oval(160, 100, 76, 70) if y < 78 or y % 8 >= (y - 70) // 14}
    embers = (GOLD[6], GOLD[5], FIRE[5], FIRE[4], PINK[5], PINK[4])
    canvas.fill(sun, lambda x, y: tone(embers, (y - 40) / 85, x, y, 0.8))
    for seed, height, shade in ((3, 52, 4), (8, 30, 2)):
        for peak in range(-10, 340, 22):
            top = HORIZON - height * abs(peak - 160) / 160 * (0.5 + 0.8 * chance(peak, seed))
            width = (HORIZON - top) * 1.2 + 4
            face = polygon([(peak - width, HORIZON), (peak, top), (peak + width, HORIZON)])
            canvas.fill(face, lambda x, y: NIGHT[shade - (
                (x - peak + 9 * noise(y / 5, peak) - 4) * (160 - peak) < 0)])
            canvas.fill(line((peak, top), (peak + math.copysign(width, 160 - peak), HORIZON)), PINK[shade])
    canvas.rect(0, HORIZON, 320, 72, lambda x, y: tone((PINK[1], *NIGHT[3:0:-1]), (y - HORIZON) / 50, x, y, 0.8))
    for ray in range(-22, 23):
        canvas.fill(line((160 + ray * 8, HORIZON), (160 + ray * 52, 199)), lambda x, y: PINK[2 + (y - HORIZON) // 26])
    glow(canvas, 160, HORIZON + 2, 150, 10, 2)
    canvas.rect(0, HORIZON, 320, 1, lambda x, y: lighter(PINK[6], -abs(x - 160) // 70))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "court.png": court(),
        "sunset.png": sunset(),
        "bats.png": sheet([bat(shades, flash) for shades in (BLUE, PINK) for flash in range(4)]),
        "ball.png": sheet([striped_ball(math.pi * i / 8) for i in range(8)]),
        "logo.png": logo("PONG", 6.4, chrome(BLUE, PINK), PURPLE),
    }
