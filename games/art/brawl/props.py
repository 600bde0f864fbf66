"""Things to break, what they hold, and the star of a blow."""
import math

from ..canvas import Canvas, box, line, oval, polygon, sheet
from ..palette import BROWN, FIRE, GOLD, RED, STEEL, WHITE, tone
from ..shading import ball, light, plate, tube


def barrel() -> Canvas:
    canvas = Canvas(34, 42)
    canvas.fill(box(4, 6, 26, 30) | oval(17, 36, 13, 4.5), lambda x, y: tone(
        RED, light((x - 16.5) / 13, -0.2, math.sqrt(max(0.0, 1 - ((x - 16.5) / 13) ** 2)), 0.6)))
    for y in (14, 27):
        canvas.relight(oval(17, y + 1, 13.5, 4) - oval(17, y - 1, 14.5, 4) - box(0, 0, 34, y), -2)
        canvas.relight(oval(17, y, 13.5, 4) - oval(17, y - 1, 14.5, 4) - box(0, 0, 34, y), 3)
    canvas.fill(polygon([(11, 28), (16, 20), (21, 28)]), GOLD[5])
    canvas.rect(15, 23, 2, 4, RED[1])
    canvas.fill(oval(17, 6, 13, 4.5), STEEL[5])
    canvas.fill(oval(17, 6, 11.5, 3.2), STEEL[3])
    canvas.fill(oval(22, 6, 2, 1), STEEL[1])
    return canvas.outlined()


def roast() -> Canvas:
    canvas = Canvas(34, 42)
    plate(canvas, oval(17, 37, 14, 3.6), STEEL, 0.8)
    ball(canvas, 15, 32, 9, 6, (*BROWN[2:4], *GOLD[1:5]), 0.4)
    tube(canvas, (22, 31), (27, 26), 1, 1.6, STEEL[5:])
    tube(canvas, (16, 34), (22, 31), 3.4, 2, (*BROWN[2:4], *GOLD[2:6]), 0.4)
    canvas.outlined()
    for x in (11, 17):
        canvas.fill(line((x, 23), (x + 1, 20), (x, 17)), STEEL[5])
    return canvas


def star(age: int) -> Canvas:
    canvas = Canvas(36, 36)
    for size, color in ((1, FIRE[4]), (0.75, GOLD[5]), (0.5, WHITE)):
        radii = [size * (11 + 3 * min(age, 2)) * (1, 0.35, 0.7, 0.35)[i % 4] for i in range(16)]
        points = [(18 + radius * math.cos(i * math.pi / 8 + 0.3), 18 + radius * math.sin(i * math.pi / 8 + 0.3))
                  for i, radius in enumerate(radii)]
        canvas.fill(polygon(points) - oval(18, 18, 0.1 + 3 * max(0, age - 1) ** 1.7, 0.1 + 3 * max(0, age - 1) ** 1.7),
                    color)
    return canvas


def pictures() -> dict[str, Canvas]:
    return {"props.png": sheet([barrel(), roast()]), "star.png": sheet([star(age) for age in range(4)])}
