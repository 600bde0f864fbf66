"""Puts flesh and clothes on a pose. Each limb is a few tapered rods, shaded as one surface and inked at its edge."""
import math
from collections.abc import Callable

from ..canvas import CLEAR, Canvas, Pixel, Point, box, line, rim
from ..palette import GOLD, INK, NIGHT, STEEL, STONE, WHITE, Ramp, lighter
from ..shading import light, noise, rod
from .cast import Fighter
from .poses import Pose

WIDTH, HEIGHT = 120, 100
SPINE, THIGH, SHIN, UPPER_ARM, FOREARM = 25, 19, 19, 14, 14
Cloth = Ramp | Callable[[int, int], Ramp]
Rod = tuple[Point, Point, float, float, Cloth]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def reach(root: Point, target: Point, first: float, second: float, bend: int) -> tuple[Point, Point]:
    """The joint and the end of two bones that reach for a target. `bend` is the side that the joint goes to."""
    distance = min(math.dist(root, target), first + second - 0.01)
    way = math.atan2(target[1] - root[1], target[0] - root[0])
    cosine = (first * first + distance * distance - second * second) / (2 * first * distance)
    angle = way + bend * math.acos(max(-1.0, min(1.0, cosine)))
    return ((root[0] + first * math.cos(angle), root[1] + first * math.sin(angle)),
            (root[0] + distance * math.cos(way), root[1] + distance * math.sin(way)))


def part(canvas: Canvas, rods: list[Rod], dim: float = 0, folds: float = 0, root: Point = (0, 0)) -> None:
    """Where rods overlap, the one that bulges most shows. No line is inked near `root`, where it joins the body."""
    surface: dict[Pixel, tuple[tuple[float, float, float], Ramp]] = {}
    for start, end, start_radius, end_radius, cloth in rods:
        for pixel, normal in rod(start, end, start_radius, end_radius).items():
            if pixel not in surface or normal[2] >= surface[pixel][0][2]:
                surface[pixel] = normal, cloth if isinstance(cloth, tuple) else cloth(*pixel)
    canvas.relight([pixel for pixel in rim(set(surface)) if math.dist(pixel, root) > 6.5], -3)
    for (x, y), ((nx, ny, nz), shades) in surface.items():
        u, v = x - rods[0][1][0], y - rods[0][1][1]
        level = light(-nx, ny, nz, 0) - dim + folds * (noise((u + v) / 7, (v - u) / 3.2) - 0.5)  # lit from the front
        canvas.put(x, y, shades[sum(level > step for step in (0.13, 0.36, 0.57, 0.725))])


def arm(canvas: Canvas, who: Fighter, shoulder: Point, target: Point, dim: float) -> None:
    elbow, hand = reach(shoulder, target, UPPER_ARM, FOREARM, 1)
    cloth, size = who.top if who.sleeves else who.skin, who.bulk
    part(canvas, [(shoulder, between(shoulder, elbow, 0.2), 4.9 * size, 4.4 * size, cloth),
                  (between(shoulder, elbow, 0.55), elbow, 4.2 * size, 3 * size, cloth)], dim, root=shoulder)
    part(canvas, [(elbow, between(elbow, hand, 0.3), 3 * size, 3.6 * size, who.skin),
                  (between(elbow, hand, 0.3), between(elbow, hand, 0.8), 3.6 * size, 2.4 * size, who.skin)],
         dim, root=elbow)
    part(canvas, [(between(elbow, hand, 0.9), between(elbow, hand, 1.02), 2.2 + size, 2.8 + size, who.gloves)], dim)
    canvas.fill(line(between(elbow, hand, 1.12), between(elbow, hand, 1.14)), who.gloves[4])


def leg(canvas: Canvas, who: Fighter, hip: Point, target: Point, dim: float) -> None:
    knee, ankle = reach(hip, target, THIGH, SHIN, -1)
    size = (1 + who.bulk) / 2
    planted = ankle[1] > HEIGHT - 7 and abs(ankle[0] - hip[0]) < 22
    way = 0.15 if planted else math.atan2(ankle[1] - knee[1], ankle[0] - knee[0]) - 1.35
    toe = (ankle[0] + 6.5 * math.cos(way), ankle[1] + 6.5 * math.sin(way))
    part(canvas, [(between(knee, ankle, 0.75), ankle, 3.1, 3.1, who.boots), (ankle, toe, 3.3, 2.4, who.boots)], dim)
    calf = between(knee, ankle, 0.35)
    part(canvas, [(hip, knee, 6.3 * size, 4.4 * size, who.legs), (knee, calf, 4.3 * size, 4.6 * size, who.legs),
                  (calf, between(knee, ankle, 0.68), 4.6 * size, 3.5 * size, who.legs)], dim, 0.3, hip)


def head(who: Fighter, pained: bool) -> Canvas:
    colors = {**dict(zip("12345", who.skin)), **dict(zip("abcde", who.hair)), "r": who.gloves[2], "R": who.gloves[3],
              "#": INK, "o": who.skin[0] if pained else WHITE}
    canvas = Canvas.from_text(who.head, colors)
    if pained:
        canvas.rect(11, 13, 3, 2, lambda x, y: WHITE if y == 13 else INK)
    return canvas


def put_head(canvas: Canvas, face: Canvas, neck: Point, degrees: float) -> None:
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    left, top = round(neck[0]), round(neck[1])
    for x, y in box(-20, -20, 40, 40):
        color = face.get(round(9 + x * cosine - y * sine), round(15 + x * sine + y * cosine))
        if color != CLEAR:
            canvas.put(left + x, top + y, color)


def figure(who: Fighter, pose: Pose) -> Canvas:
    def place(point: Point) -> Point:
        return WIDTH / 2 + point[0], HEIGHT - 0.5 - point[1]

    hip, size = place(pose.hip), who.bulk
    sine, cosine = math.sin(math.radians(pose.lean)), math.cos(math.radians(pose.lean))

    def body(forward: float, up: float) -> Point:
        return hip[0] + forward * cosine + up * sine, hip[1] + forward * sine - up * cosine

    def clothes(x: int, y: int) -> Ramp:
        dx, dy = x + 0.5 - hip[0], y + 0.5 - hip[1]
        aside, up = abs(dx * cosine + dy * sine - 2.5), dx * sine - dy * cosine
        if up < 6:
            return who.legs if up < 3.5 else GOLD[2:7] if aside < 2 else STONE[:5]
        bare = aside < 1.5 + up / 9 if who.bare_chest else aside ** 2 / 5 < up - 19.5
        return who.skin if bare else who.top

    canvas, spread = Canvas(WIDTH, HEIGHT), 6.5 * size * pose.twist
    arm(canvas, who, body(spread, SPINE - 4), place(pose.far_hand), 0.08)
    leg(canvas, who, body(2.5, -1), place(pose.far_foot), 0.08)
    part(canvas, [(body(0, 1), body(0, 9), 4.2 + 3 * size, 6 * size, clothes),
                  (body(-1, 10), body(-3 * size, 19), 5.4 * size, 7 * size, clothes),
                  (body(1, 10), body(3.6 * size, 18.5), 5.4 * size, 6.8 * size, clothes),
                  (body(0.5, 23), body(1.5, SPINE + 3), 4.6 * size, 3 * size, who.skin)], 0, 0.16, hip)
    leg(canvas, who, body(-2, -2.5), place(pose.near_foot), 0)
    put_head(canvas, head(who, pose.pained), body(2, SPINE + 1.5), pose.head_turn)
    arm(canvas, who, body(-spread, SPINE - 4), place(pose.near_hand), 0)
    canvas.outlined()
    if pose.swish:
        x, y = place(getattr(pose, pose.swish))
        for offset, length in ((-7, 16), (7, 12), (10, 7)):
            canvas.fill([pixel for pixel in line((x - 4 - length, y + offset), (x - 4, y + offset))
                         if canvas.get(*pixel) == CLEAR], STEEL[6])
    return canvas


def portrait(who: Fighter) -> Canvas:
    canvas = Canvas(22, 22, lambda x, y: lighter(NIGHT[2], y // 6))
    bust = figure(who, Pose(lean=0, far_hand=(9, 30), near_hand=(-9, 30)))
    canvas.paste(bust, 10 - WIDTH // 2, 80 - HEIGHT)
    return canvas
