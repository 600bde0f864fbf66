"""What shines by itself, and the HUD. The game loads these so that the night does not tint them."""
import math

from ..canvas import CLEAR, Canvas, box, faint, oval, polygon, sheet
from ..palette import BLUE, FIRE, GOLD, INK, NIGHT, PURPLE, RED, STEEL, WHITE
from ..shading import ball

HEART = ".ab.bb. abbbbbc bbbbbbc .bbbbc. ..bbc.. ...c..."


def flame(frame: int) -> Canvas:
    canvas, lean = Canvas(16, 16), (-2, 0, 2, 0)[frame]
    for size, color in ((1, FIRE[3]), (0.75, FIRE[4]), (0.5, GOLD[5]), (0.25, GOLD[7])):
        tip = (8 + lean * size, 12 - (12 - frame % 2 * 2) * size)
        canvas.fill(oval(8, 12, 5 * size, 4 * size) | polygon([(8 - 5 * size, 12), tip, (8 + 5 * size, 12)]), color)
    canvas.put(8 - 2 * lean, 3 - frame % 2 * 3, GOLD[5])
    return canvas


def coin(frame: int) -> Canvas:
    canvas = Canvas(16, 16)
    ball(canvas, 8, 8, (4, 3, 1.2, 3)[frame], 4.2, (FIRE[4], GOLD[4], GOLD[5], GOLD[7]), 0.4)
    canvas.rect(7, 6, 1 + (frame == 0), 4, GOLD[4])
    return canvas.outlined()


def heart(shades: tuple[int, int, int]) -> Canvas:
    canvas = Canvas(16, 16)
    canvas.paste(Canvas.from_text(HEART, dict(zip("abc", shades))), 4, 5)
    return canvas.outlined()


def bloom(petals: tuple[int, ...], turn: float) -> Canvas:
    canvas = Canvas(16, 16)
    for i in range(5):
        angle = math.tau * (i + turn) / 5
        ball(canvas, 8 + 3.8 * math.sin(angle), 8 - 3.8 * math.cos(angle), 2.8, 2.8, petals)
    canvas.fill(oval(8, 8, 2, 2), GOLD[5] if WHITE in petals else petals[0])
    return canvas.outlined()


def moon() -> Canvas:
    canvas = Canvas(16, 16)
    ball(canvas, 8, 8, 7, 7, (BLUE[6], GOLD[7], GOLD[7], WHITE))
    canvas.fill(oval(10, 6, 1.6, 1.6) | oval(6, 10, 2, 1.5) | oval(5, 5, 1, 1), BLUE[6])
    return canvas.outlined(BLUE[4])


def sun() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(polygon([(8 + (7.5, 4.5)[i % 2] * math.sin(math.tau * i / 16), 8 + (7.5, 4.5)[i % 2] * math.cos(
        math.tau * i / 16)) for i in range(16)]), FIRE[4])
    ball(canvas, 8, 8, 4.5, 4.5, (GOLD[4], GOLD[5], GOLD[7]))
    return canvas.outlined()


def arrow() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(polygon([(4, 3), (13, 8), (4, 13), (6, 8)]), lambda _, y: GOLD[7 if y < 8 else 5])
    return canvas.outlined()


def bubble() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(box(3, 3, 9, 7) | box(2, 4, 11, 5) | polygon([(5, 9), (10, 9), (7, 13)]), WHITE)
    canvas.fill({(x, 6) for x in (5, 7, 9)}, INK)
    return canvas.outlined()


def sweep(frame: int) -> Canvas:
    """A sword that swings round the middle, from above to below on the right, with its trail."""
    lead = (-25, 25, 70)[frame]

    def paint(x: int, y: int) -> int:
        reach, behind = math.hypot(x - 27.5, y - 27.5), lead - math.degrees(math.atan2(y - 27.5, x - 27.5))
        across = math.radians(behind) * reach
        if abs(across) < 1.6 and 7 < reach < 25 - abs(across) or abs(across) < 3.5 and 9 < reach < 11:
            return GOLD[4] if reach < 11 else WHITE if across < 0.4 else STEEL[5]
        if 0 < behind < min(100, lead + 75) and 14 + behind / 11 < reach < 25:
            return WHITE if reach > 23 else faint(BLUE[6], 0.5)
        return CLEAR
    return Canvas(56, 56, paint)


def panel() -> Canvas:
    """A nine-slice, cut into thirds."""
    def paint(x: int, y: int) -> int:
        across, down = min(x, 23 - x), min(y, 23 - y)
        if max(across, down) < 7:
            key = ("..kkkkk", ".kwwwwk", "kwgggwk", "kwgkgwk", "kwgggwk", "kwwwwkn", "kkkkknn")[down][across]
            return {"k": INK, "w": GOLD[4], "g": GOLD[7], "n": NIGHT[2]}.get(key, CLEAR)
        return (CLEAR, INK, GOLD[5], GOLD[4], INK, NIGHT[2])[min(across, down, 5)]
    return Canvas(24, 24, paint)


def glow(color: int) -> Canvas:
    def paint(x: int, y: int) -> int:
        reach = math.hypot((x - 39.5) / 40, (y - 31.5) / 32) + 0.03 * ((x + y) % 2)
        return faint(color, 0.375 if reach < 0.4 else 0.25 if reach < 0.7 else 0.125 if reach < 1 else 0)
    return Canvas(80, 64, paint)


def pictures() -> dict[str, Canvas]:
    """The icons are in the order of `enum icon` in art.h."""
    petals = (PURPLE[5], BLUE[6], WHITE, WHITE)
    icons = [*map(flame, range(4)), *map(coin, range(4)), bloom(petals, 0), bloom(petals, 0.5),
             bloom((STEEL[2], STEEL[3], STEEL[4]), 0), heart((WHITE, RED[4], RED[3])),
             heart((STEEL[4], STEEL[2], STEEL[2])), moon(), sun(), arrow(), bubble()]
    return {"icons.png": sheet(icons), "sword.png": sheet([sweep(frame) for frame in range(3)]), "panel.png": panel(),
            "glow.png": sheet([glow(FIRE[5]), glow(BLUE[6])])}
