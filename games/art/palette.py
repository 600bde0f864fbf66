"""Fourteen ramps of eight shades. Shadows lean to violet and lights to yellow, so that any two sit well together."""
Ramp = tuple[int, ...]


def ramp(shades: str) -> Ramp:
    return tuple(int(shade, 16) for shade in shades.split())


STEEL = ramp("0d0e1c 1c2036 30395a 4d5b80 7386a8 a3b5cf d3e0ee ffffff")
NIGHT = ramp("06040f 0d0a22 161238 221b52 32266e 48348c 6548a8 8a66c4")
BLUE = ramp("0a1238 10246a 163fa0 1f63d0 3b8ff0 6cb9ff a8dcff e2f6ff")
TEAL = ramp("06202c 0a3a48 0e5c68 13868a 1fb4ac 4adcc8 96f5de dcfff4")
GREEN = ramp("0b2018 123a22 1c5c2a 2f8430 54ac38 8ad048 c4ec70 f2ffb8")
GOLD = ramp("3a1c10 6a3812 9c5c14 cc8818 f0b428 ffdc4c fff08c fffcd8")
FIRE = ramp("2c0c1c 5c1420 9c2420 d8481c f87c20 ffb438 ffe470 fffce0")
RED = ramp("240818 4c0e26 7c162e b02234 e03c40 ff6c5c ffa48c ffdcc8")
PINK = ramp("22082e 46104e 741870 a8208c dc389c ff64b0 ffa0cc ffdcec")
PURPLE = ramp("160c30 2a1458 44208c 6434c0 8c58e8 b488ff d8bcff f4ecff")
SKIN = ramp("2e1420 562830 84423a b0644a d48c60 eeb484 fcd8ac fff2d8")
BROWN = ramp("1a1014 2e1c1e 482c28 664034 885a40 ac7c54 d0a474 f0d0a0")
STONE = ramp("141218 26222c 3a3540 524c56 706870 948c8e beb6b0 e8e2d6")
BRICK = ramp("1c0e1a 341826 502430 70343a 924a44 b46850 d49068 f0c094")

# In the order of `enum ramp` in games/common/assets.h.
RAMPS = (STEEL, NIGHT, BLUE, TEAL, GREEN, GOLD, FIRE, RED, PINK, PURPLE, SKIN, BROWN, STONE, BRICK)
INK = NIGHT[0]
WHITE = STEEL[7]

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
PLACES = {color: (shades, shade) for shades in RAMPS for shade, color in enumerate(shades)}


def threshold(x: int, y: int) -> float:
    """An ordered dither's threshold, between 0 and 1."""
    return (BAYER[y % 4][x % 4] + 0.5) / 16


def tone(shades: Ramp, level: float, x: int = 0, y: int = 0, dither: float = 0) -> int:
    """The shade at a level from 0 to 1. `dither` is the share of each step that is mixed with the next."""
    place = level * (len(shades) - 1) + 0.5 + (threshold(x, y) - 0.5) * dither
    return shades[max(0, min(len(shades) - 1, int(place)))]


def lighter(color: int, steps: int) -> int:
    """Moves a colour up its own ramp, or down. One that is in no ramp stays."""
    shades, shade = PLACES.get(color, ((color,), 0))
    return shades[max(0, min(len(shades) - 1, shade + steps))]
