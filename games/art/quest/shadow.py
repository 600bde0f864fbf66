"""Soft shadows. Whatever stands on the ground has its foot LIFT pixels above its picture's edge, to leave them room."""
import math

from ..canvas import Canvas, faint, oval
from ..palette import NIGHT

LIFT = 4
SHADE = NIGHT[1]


def shadowed(figure: Canvas, radius_x: float, radius_y: float = LIFT, shift: float = 1) -> Canvas:
    canvas = Canvas(figure.width, figure.height)
    x, y = figure.width / 2 + shift, figure.height - radius_y
    for i, j in oval(x, y, radius_x, radius_y):
        inside = math.hypot((i + 0.5 - x) / radius_x, (j + 0.5 - y) / radius_y) < 0.78
        canvas.put(i, j, faint(SHADE, 0.375 if inside else 0.25))
    canvas.paste(figure)
    return canvas
