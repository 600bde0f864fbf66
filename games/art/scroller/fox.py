"""The fox: a drawn head on a jointed body."""
import math

from ..canvas import Canvas, Point, sheet
from ..palette import BROWN, FIRE, INK, SKIN, TEAL, WHITE, Ramp
from ..shading import ball, tube

FUR = (FIRE[2], FIRE[3], FIRE[3], FIRE[4], FIRE[4], FIRE[5], FIRE[5])
CREAM = (SKIN[5], SKIN[6], SKIN[7], WHITE, WHITE)
COLORS = {"D": FIRE[2], "d": FIRE[3], "o": FIRE[4], "O": FIRE[5], "w": WHITE, "c": SKIN[6], "k": INK, "p": BROWN[2]}
HEAD = """
    .pp......pp.......
    .ppp....ppp.......
    .dcpo...DDDp......
    .dccoo.oDDDD......
    .dccoOOOOOoD......
    .ddoOOOOOOOoo.....
    .doooooOOooooo....
    ddooooo{0}oo{1}o....
    doooooo{2}oo{2}oO...
    wwdoooo{3}oo{3}oOOkk
    .wwwooooooooooowkk
    wwwwwwwoowwwwwwww.
    .ccwwwwww{4}wwwc...
    ...ccwwwww{5}c.....
    .....ccccc........"""
FACES = {"open": ("wk", "wk", "kk", "kk", "Dw", "DD"), "blink": ("oo", "oo", "oo", "kk", "Dw", "DD"),
         "hurt": ("ko", "ok", "ok", "ko", "kk", "kk"), "glad": ("oo", "oo", "kk", "oo", "kk", "Dd")}


def head(face: str = "open") -> Canvas:
    return Canvas.from_text(HEAD.format(*FACES[face]), COLORS)


def tail(canvas: Canvas, root: Point, angle: float, curl: float, length: float = 2.4) -> None:
    """The angle is in degrees up from straight back."""
    x, y = root
    radii = (1.3, 2.4, 3.3, 3.7, 3.3, 2.3, 0.7)
    joints = [(x, y)]
    for i in range(6):
        turn = math.radians(angle + curl * i)
        x, y = x - length * math.cos(turn), y - length * math.sin(turn)
        joints.append((x, y))
    for i in reversed(range(6)):
        tube(canvas, joints[i], joints[i + 1], radii[i], radii[i + 1], CREAM if i > 3 else FUR)


def limb(canvas: Canvas, start: Point, end: Point, shades: Ramp, foot: bool) -> None:
    tube(canvas, start, end, 2.1 if foot else 1.5, 1.3, shades)
    ball(canvas, end[0] + 0.8 * foot, end[1], 2.6 if foot else 1.7, 1.6, BROWN[1:6])


def figure(feet: tuple[Point, Point], hands: tuple[Point, Point], lean: int = 0, bob: int = 0, wag: float = 25,
           curl: float = 12, face: str = "open", scarf: float = 3) -> Canvas:
    """Feet and hands are far then near, from the point of ground under the fox."""
    canvas = Canvas(48, 32)
    hip, chest = (23.5, 24.0 + bob), (24.0 + lean, 19.5 + bob)
    far_foot, near_foot, far_hand, near_hand = ((24 + x, 29.5 + y) for x, y in (*feet, *hands))
    tail(canvas, (hip[0] - 2, hip[1]), wag, curl)
    limb(canvas, chest, far_hand, FUR[:3], False)
    limb(canvas, hip, far_foot, FUR[:3], True)
    tube(canvas, hip, chest, 3.7, 3.3, FUR)
    tube(canvas, (hip[0] + 2, hip[1] - 0.5), (chest[0] + 2, chest[1] + 1), 1.9, 1.7, CREAM)
    limb(canvas, (hip[0] - 0.5, hip[1] + 1), near_foot, FUR, True)
    tube(canvas, (chest[0] - 2, chest[1] - 1), (chest[0] - 9, chest[1] - 2 + scarf), 1.2, 1.8, TEAL[2:7])
    limb(canvas, (chest[0] - 1, chest[1] + 1), near_hand, FUR, False)
    tube(canvas, (chest[0] - 3, chest[1] - 1.3), (chest[0] + 3, chest[1] - 1), 1.7, 1.7, TEAL[3:7])
    canvas.paste(head(face), 17 + lean, 3 + bob)
    return canvas.outlined()


def stride(phase: float, reach: float, lift: float) -> tuple[Point, Point]:
    far, near = ((reach * math.cos(turn), -lift * max(0.0, -math.sin(turn) - 0.4 * math.cos(turn)))
                 for turn in (phase + math.pi, phase))
    return far, near


def running(frame: int) -> Canvas:
    phase = frame * math.tau / 8
    swing = 5 * math.cos(phase)
    return figure(stride(phase, 6.5, 4), ((2 + swing, -8), (1 - swing, -7)), 2, -(frame % 4 in (0, 3)),
                  12 + 10 * math.sin(phase), -7 * math.sin(phase) + 2, scarf=1.5 * math.sin(2 * phase))


def spinning(frame: int) -> Canvas:
    """The tail sweeps round, with a trail of fire."""
    canvas = Canvas(48, 32)
    body = figure(((2, -1), (-2, 0)), ((7, -10), (-7, -9)), wag=5, curl=0, face="glad", scarf=-1)
    for front in (False, True):
        if front:
            canvas.paste(body.flipped() if frame > 1 else body)
        for step in range(70):
            turn = (frame + 1.6) * math.tau / 4 - step * 0.065
            if (math.sin(turn) > 0) == front:
                size = 2.3 * (1 - step / 80)
                ball(canvas, 24 + 20 * math.cos(turn), 21 + 5.5 * math.sin(turn), size, size, (FIRE[7 - step // 16],))
    return canvas


def poses() -> Canvas:
    """In the order of `enum pose` in draw.c."""
    standing = ((3.0, 0.0), (-2.0, 0.0))
    return sheet([
        *(figure(standing, ((5, -6), (-2, -5 + i // 2)), 0, i // 2, (-14, -9, -4, -9)[i], (15, 14, 13, 14)[i],
                 "blink" if i == 3 else "open") for i in range(4)),
        *map(running, range(8)),
        figure(((5, -4), (-3, 0)), ((8, -13), (-5, -6)), 1, -1, -20, 6, scarf=5),
        figure(((4, 0), (-4, -2)), ((8, -11), (-7, -11)), 0, -1, 15, 9, scarf=-4),
        *map(spinning, range(4)),
        figure(((7, -4), (3, -1)), ((8, -13), (-8, -12)), -2, 0, 50, -8, "hurt", -3),
        *(figure(stride(i * math.tau / 4, 4, 2), ((8, -10), (8, -8)), 1, 1, 15 + 4 * (i % 2), 4, "blink")
          for i in range(4)),
        figure(((4, -2), (-4, -2)), ((10, -15), (-9, -15)), 0, -1, -5, 12, "glad"),
        figure(((-7, 0), (-3, 0)), ((7, -9), (-3, -7)), 3, 1, 20, 8),
    ], 5)
