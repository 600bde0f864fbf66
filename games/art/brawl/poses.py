"""The skeleton's poses. A fighter faces right; x is forwards and y is up from the ground, in pixels."""
import math
from dataclasses import dataclass, replace

from ..canvas import Point

COLUMNS = 6


@dataclass(frozen=True)
class Pose:
    """The guard, unless said otherwise. The far arm and leg lead; elbows and knees find their own places."""
    hip: Point = (-1, 36)
    lean: float = 9  # degrees forwards
    twist: float = 1  # 1 leads with the far shoulder, and -1 with the near one
    far_hand: Point = (22, 57)
    near_hand: Point = (9, 51)
    far_foot: Point = (13, 4)
    near_foot: Point = (-14, 4)
    pained: bool = False
    head_turn: float = 0  # degrees backwards
    swish: str = ""  # the limb that leaves a streak


def breathing(dip: float) -> Pose:
    return Pose(hip=(-1, 36 - dip), lean=9 + dip, far_hand=(22, 57 - 1.5 * dip), near_hand=(9 + dip / 2, 51 - dip))


def stepping(phase: float) -> Pose:
    swing, lift = math.cos(phase), math.sin(phase)
    return Pose(hip=(0, 37.5 + 1.5 * abs(lift)), lean=7, twist=0.85 - 0.15 * swing,
                far_hand=(21 - 2 * swing, 57), near_hand=(9 + 2 * swing, 52),
                far_foot=(2 + 13 * swing, 4 + max(0.0, -7 * lift)),
                near_foot=(-3 - 13 * swing, 4 + max(0.0, 7 * lift)))


JAB = Pose(hip=(3, 35), lean=15, twist=1.25, far_hand=(45, 58), near_hand=(11, 52), far_foot=(16, 4), swish="far_hand")
CROSS = Pose(hip=(6, 34), lean=23, twist=-1, far_hand=(15, 47), near_hand=(50, 55), far_foot=(18, 4),
             near_foot=(-17, 5), swish="near_hand")
CROUCH = Pose(hip=(-2, 24), lean=30, far_hand=(22, 40), near_hand=(2, 29))
UPPERCUT = Pose(hip=(7, 41), lean=0, twist=-0.9, far_hand=(4, 46), near_hand=(24, 88), far_foot=(14, 4),
                near_foot=(-9, 8), head_turn=12)
CHAMBER = Pose(hip=(1, 40), lean=-10, twist=0.6, far_hand=(13, 60), near_hand=(-3, 52), far_foot=(0, 4),
               near_foot=(12, 30))
KICK = Pose(hip=(8, 41), lean=-30, twist=0.9, far_hand=(10, 60), near_hand=(-19, 42), far_foot=(1, 4),
            near_foot=(46, 53), swish="near_foot")
TUCK = Pose(hip=(-2, 36), lean=16, far_hand=(22, 58), near_hand=(8, 49), far_foot=(9, 22), near_foot=(-7, 15))
HURT = Pose(hip=(-4, 36), lean=-17, far_hand=(13, 48), near_hand=(-8, 39), far_foot=(11, 5), pained=True, head_turn=20)
FLAT = Pose(hip=(4, 8), lean=-88, twist=0.2, far_hand=(8, 13), near_hand=(11, 5), far_foot=(29, 5),
            near_foot=(41, 5), pained=True, head_turn=90)
CHEER = Pose(hip=(0, 40), lean=-2, far_hand=(15, 90), near_hand=(-6, 43), far_foot=(10, 4), near_foot=(-11, 4))

# One row of the sheet each, in the order of `enum move` in games/brawl/brawl.h.
MOVES = {
    "stand": [breathing(dip) for dip in (0, 0.6, 1.6, 2.2, 1.6, 0.6)],
    "walk": [stepping(math.tau * i / 6) for i in range(6)],
    "jab": [Pose(lean=7, far_hand=(18, 56)), JAB, replace(JAB, lean=12, far_hand=(32, 57), swish="")],
    "cross": [Pose(hip=(-2, 35), lean=3, twist=1.2, near_hand=(-3, 53)), CROSS,
              replace(CROSS, lean=17, twist=-0.3, near_hand=(30, 52), swish="")],
    "uppercut": [CROUCH, replace(CROSS, hip=(6, 33), lean=16, near_hand=(35, 61), swish=""), UPPERCUT,
                 replace(UPPERCUT, hip=(5, 38), lean=4, near_hand=(22, 72), near_foot=(-11, 4), head_turn=0)],
    "kick": [CHAMBER, KICK, replace(KICK, near_foot=(45, 49), swish=""), CHAMBER],
    "jump": [Pose(hip=(0, 41), lean=3, far_hand=(18, 72), far_foot=(9, 15), near_foot=(-5, 4)), TUCK],
    "flying kick": [TUCK, replace(KICK, hip=(4, 32), far_hand=(10, 54), near_hand=(-24, 38), far_foot=(0, 16),
                                  near_foot=(42, 24))],
    "block": [Pose(hip=(-4, 33), lean=6, twist=0.3, far_hand=(14, 66), near_hand=(11, 62), pained=True)],
    "hurt": [HURT, Pose(hip=(-7, 34), lean=26, far_hand=(15, 36), near_hand=(4, 38), pained=True, head_turn=-15)],
    "fall": [replace(HURT, hip=(2, 32), lean=-42, far_hand=(12, 58), far_foot=(27, 14), near_foot=(12, 4),
                     head_turn=45),
             replace(FLAT, hip=(4, 20), lean=-76, far_hand=(2, 44), near_hand=(-4, 10), far_foot=(34, 34),
                     near_foot=(37, 17))],
    "lie": [replace(FLAT, far_foot=(33, 19), near_foot=(39, 12), far_hand=(-8, 24)), FLAT],
    "rise": [Pose(hip=(0, 9), lean=-22, far_hand=(14, 21), near_hand=(-19, 5), far_foot=(20, 4), near_foot=(31, 4)),
             Pose(hip=(-4, 23), lean=36, far_hand=(17, 23), near_hand=(4, 14), near_foot=(-19, 5)), CROUCH],
    "cheer": [replace(CHEER, hip=(0, 38), far_hand=(19, 72)), CHEER],
}
