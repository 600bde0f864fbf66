"""Three layers of parallax for each level. All wrap, and leave the sky clear for the raster to colour."""
import math

from ..canvas import Canvas, box, oval, polygon
from ..landscape import between, cloud, foliage, hills, mountain, pine
from ..palette import FIRE, GOLD, NIGHT, PINK, PURPLE, TEAL, Ramp, ramp, tone
from ..shading import chance, noise

WIDTH, HEIGHT = 480, 224


def layer(height: int = HEIGHT) -> Canvas:
    return Canvas(WIDTH, height, wrap=True)


def hills_layers() -> list[Canvas]:
    far, middle, near = layer(156), layer(), layer()
    for x, base, width, height in ((50, 44, 84, 22), (200, 30, 56, 13), (330, 62, 110, 28), (430, 24, 40, 10)):
        cloud(far, x, base, width, height, ramp("a8dcff d3e0ee e2f6ff ffffff"))
    for x, top, slope in ((20, 84, 1.3), (250, 78, 1.4), (420, 66, 1.2), (130, 52, 1.1), (330, 92, 1.4)):
        mountain(far, x, top, slope, ramp("6c84c4 7c98d0 94b0dc a4c4e8 b8dcf0"), ramp("c0d0f4 ffffff"), 24)
    skyline = hills(middle, 112, 34, 5, 8, ramp("5ca890 6cb890 84cc94 a4dc9c"))
    for x in range(0, WIDTH, 5):
        if noise(x / 40, 0, 2, 1, 12) > 0.5:
            pine(middle, x, skyline(x) + 3 + round(9 * chance(x, 1)), 12 + round(8 * chance(x, 2)),
                 ramp("488c88 5ca890 6cb890"))
    woods = ramp("245c54 2c7458 409060 5cac68")
    skyline = hills(near, 146, 26, 4, 2, woods)
    for x in range(0, WIDTH, 16):
        size = 9 + 9 * chance(x, 3)
        if chance(x, 4) < 0.6:
            foliage(near, x, skyline(x) - 2, size * 1.2, size, woods, 4, x)
        elif chance(x, 5) < 0.5:
            pine(near, x, skyline(x) + 6, round(size * 3.4), woods[:3])
    return [far, middle, near]


def cavern(seed: int, count: int, girth: int, shades: Ramp, gems: Ramp) -> Canvas:
    """Roof and floor, with spikes that sometimes meet as columns."""
    canvas = layer()
    for i in range(count * 4):
        x, column = (i + chance(i, 0, seed)) * WIDTH / count / 4, i % 4 == 0
        hanging, standing = (150, 150) if column else (35 + 60 * chance(i, 1, seed), 55 + 55 * chance(i, 2, seed))
        for y in range(HEIGHT):
            bulk = max(1 - y / hanging, 1 - (HEIGHT - y) / standing)
            taper = max(0.0, bulk) ** (1.5 if column else 1.1)
            half = girth * taper * (0.75 + 0.5 * noise(y / 6, i, seed)) + 3 * column
            for j in range(round(x - half), round(x + half)):
                level = 0.45 - (j - x) / half * 0.42 + 0.5 * (noise(j / 2.5, y / 14, seed, 2) - 0.5)
                canvas.put(j, y, tone(shades, level, j, y, 0.4))
    for i in range(len(gems) * 18):
        x, y = round(WIDTH * chance(i, 3, seed)), round(HEIGHT * chance(i, 4, seed))
        if min(canvas.get(x - 3, y), canvas.get(x + 3, y)) >= 0:
            canvas.fill(polygon([(x, y - 4), (x + 2, y), (x, y + 3), (x - 2, y)]), gems[i % len(gems)])
            canvas.put(x - 1, y - 1, TEAL[6])
    return canvas


def tower(canvas: Canvas, x: int, top: int, width: int, shades: Ramp, spire: bool) -> None:
    """Against the sun, which catches its right edge."""
    left = x - width // 2
    mask = box(left, top, width, HEIGHT) | box(left - 2, top, width + 4, 6)
    if spire:
        mask |= polygon([(x, top - width * 1.5), (left + width + 4, top), (left - 4, top)])
        mask |= box(x, top - width * 3 // 2 - 6, 1, 9) | box(x, top - width * 3 // 2 - 6, 5, 2)
    else:
        mask |= {(i, j) for i, j in box(left - 2, top - 4, width + 4, 4) if (i - left + 2) % 7 < 4}
    for i, j in mask:
        course = j > top and chance((i + j // 3 * 2) // 5, j // 3, x) < 0.14
        canvas.put(i, j, shades[3 if (i + 1, j) not in mask else 0 if j in (top + 6, top + 7) else
                                1 + (course != (i > x + width // 5))])
    for j in range(top + 13, top + 60, 17):
        for i in range(left + width // 2 - 1 if width < 30 else left + 6, left + width - 4, 14):
            canvas.rect(i, j, 2, 5, FIRE[5] if chance(i, j) < 0.5 else shades[0])


def keep_layers() -> list[Canvas]:
    far, middle, near = layer(), layer(), layer()
    far.fill(oval(236, 112, 30, 30), lambda x, y: tone((GOLD[7], GOLD[6], GOLD[5], FIRE[5]), (y - 86) / 46, x, y, 0.7))
    for x, base, width, height in ((60, 44, 130, 13), (250, 62, 100, 9), (196, 104, 80, 6), (400, 84, 120, 11),
                                   (340, 28, 70, 8), (290, 118, 60, 5)):
        cloud(far, x, base, width, height, ramp("ffb878 f08878 c05c80 984880"))
    sea = between(0xe8786c, 0x48286c, 6)
    far.rect(0, 132, WIDTH, HEIGHT, lambda x, y: GOLD[6 - (y > 150)]
             if abs(x - 236) < (14 + (y - 132) * 0.6) * noise(x / 7, y, 3) * 1.7 and y % 2 else
             tone(sea, (y - 132) / 60 + 0.35 * (noise(x / 16, y, 4, 1, 30) - 0.5)))
    for x, width, height in ((70, 70, 20), (120, 40, 11), (400, 55, 15)):
        for i in range(-width, width):
            rise = round(height * math.cos(i / width * math.pi / 2) ** 2 * (0.6 + 0.8 * noise(i / 9 + 20, 0, x, 2)))
            far.rect(x + i, 133 - rise, 1, rise, sea[2])
    distant = ramp("58286c 683070 783878 d87070")
    for x, top, width, spire in ((60, 128, 70, False), (28, 104, 14, True), (62, 84, 18, True), (94, 110, 14, False),
                                 (330, 136, 60, False), (310, 108, 14, True), (356, 118, 16, False)):
        tower(middle, x, top, width, distant, spire)
    walls = ramp("24123c 30184c 3c2054 a04c64")
    for x, top, width, spire in ((80, 176, 160, False), (240, 184, 164, False), (400, 172, 158, False),
                                 (160, 120, 26, True), (420, 134, 28, False)):
        tower(near, x, top, width, walls, spire)
    return [far, middle, near]


def pictures() -> dict[str, Canvas]:
    caves = [cavern(1, 6, 17, ramp("182c60 1c3870 204880"), ()),
             cavern(2, 4, 22, (NIGHT[2], NIGHT[3], NIGHT[4]), (TEAL[3],)),
             cavern(3, 2, 30, (NIGHT[1], PURPLE[0], PURPLE[1]), (PINK[4], TEAL[4]))]
    return {f"{name}_{depth}.png": picture
            for name, layers in (("hills", hills_layers()), ("caves", caves), ("keep", keep_layers()))
            for depth, picture in zip(("far", "middle", "near"), layers)}
