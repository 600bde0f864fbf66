"""Turns the plans into ordinary Tiled maps and tilesets.

A plan has three parts: the map's properties, its cells, and its polylines as columns and rows.

    #  cliff or wall    v  waterfall    ~  water    ,  sand    :  path or carpet    =  bridge    f  flowers
    S  start    > <  ways out    and the letters of TALL, BUILDINGS, THINGS and POINTS below
"""
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from ..canvas import Point
from ..shading import chance
from ..tiled import add, describe, text, tileset
from . import ground

Shape = tuple[int, int, int, int]  # a box in the tile's picture
TALL: dict[str, Shape] = {"T": (16, 51, 16, 11), "t": (16, 51, 16, 11), "Y": (19, 53, 10, 8), "I": (16, 51, 16, 10),
                          "i": (16, 51, 16, 10), "O": (16, 51, 16, 10), "r": (15, 50, 19, 12), "b": (16, 48, 16, 16),
                          "-": (16, 54, 16, 7), "p": (17, 51, 14, 10)}
BUILDINGS: dict[str, tuple[str, Sequence[Shape]]] = {
    "H": ("house", [(17, 50, 62, 36)]), "h": ("house", [(17, 50, 62, 36)]),
    "D": ("portico", [(4, 40, 30, 46), (62, 40, 30, 46)]), "B": ("boat", [(27, 70, 42, 15)]),
    "W": ("well", [(31, 64, 34, 21)])}
THINGS = {"C": (0, "hearth"), "m": (2, "tablet"), "G": (3, "gate"), "X": (4, "chest"), "L": (7, "lamp")}
POINTS = {"S": "start", "E": "elder", "F": "fisher", "M": "bull", "w": "den", "c": "crab", "s": "slime",
          "k": "skeleton"}
FIRST_TALL, FIRST_BUILDING, FIRST_THING = 257, 267, 274
UPRIGHT = {"sort_by_y": True, "actor_layer": 1}  # above the pools of light, which lie in layer 0
Cells = Callable[[int, int], int]


def outline(parent: Element, tag: str, points: Sequence[Point]) -> None:
    add(parent, tag, points=" ".join(f"{x},{y}" for x, y in points))


def animate(tile: Element, frames: Sequence[int], milliseconds: int) -> None:
    animation = add(tile, "animation")
    for frame in frames:
        add(animation, "frame", tileid=frame, duration=milliseconds)


def shore(shape: int) -> list[Point]:
    """The water in a tile: its wet corners, and the middle of each side that is half wet."""
    corners = [((0, 0), 1), ((16, 0), 2), ((16, 16), 8), ((0, 16), 4)]
    points: list[Point] = []
    for ((x, y), bit), ((next_x, next_y), next_bit) in zip(corners, corners[1:] + corners[:1]):
        points += [(x, y)] * bool(shape & bit)
        points += [((x + next_x) // 2, (y + next_y) // 2)] * (bool(shape & bit) != bool(shape & next_bit))
    return points


def ground_tileset(name: str, rows: int) -> Element:
    root = tileset(name, 16, 16, 16, rows)
    for shape in range(1, 16):
        tile = add(root, "tile", id=ground.WATER + shape)
        outline(add(add(tile, "objectgroup"), "object", id=1, x=0, y=0), "polygon", shore(shape))
        animate(tile, range(shape, 64, 16), 260)
    if name == "island":
        animate(add(root, "tile", id=ground.FALLS), range(ground.FALLS, ground.FALLS + 4), 80)
    return root


def add_shapes(tile: Element, shapes: Sequence[Shape], is_round: bool) -> None:
    group = add(tile, "objectgroup")
    for x, y, width, height in shapes:
        shape = add(group, "object", id=len(group) + 1, x=x, y=y, width=width, height=height)
        if is_round:
            add(shape, "ellipse")


def tilesets() -> list[Element]:
    tall, buildings = tileset("tall", 48, 64, len(TALL), 1, -16), tileset("buildings", 96, 88, 7, 1)
    things = tileset("things", 32, 40, 8, 1)
    for number, (letter, shape) in enumerate(TALL.items()):
        add_shapes(add(tall, "tile", id=number, type="breakable" if letter in "bp" else "solid"), [shape],
                   letter in "TtYrp")
    for number, (kind, shapes) in enumerate(BUILDINGS.values()):
        add_shapes(add(buildings, "tile", id=number, type=kind), shapes, kind in ("boat", "well"))
    animate(add(buildings, "tile", id=5), (5, 6), 400)
    for number, kind in (*THINGS.values(), (1, "brazier"), (6, "flower")):
        tile = add(things, "tile", id=number, type=kind)
        if kind == "lamp":
            add_shapes(tile, [(12, 31, 8, 6)], False)
    return [ground_tileset("island", 15), ground_tileset("temple", 7), tall, buildings, things]


class Plan:
    def __init__(self, name: str) -> None:
        header, cells, lines = (Path(__file__).parent / f"{name}.txt").read_text().split("\n\n")
        self.name, self.rows = name, cells.splitlines()
        self.settings, self.lines = (dict(line.split(" = ") for line in part.splitlines()) for part in (header, lines))
        self.width, self.height = len(self.rows[0]), len(self.rows)

    def at(self, x: int, y: int) -> str:
        return self.rows[max(0, min(self.height - 1, y))][max(0, min(self.width - 1, x))]

    def under(self, x: int, y: int) -> str:
        """What a cell's ground is: something that stands between two of a kind stands on that."""
        left, letter, right = (self.at(x + i, y) for i in (-1, 0, 1))
        if letter == "=":
            return "~" if "~" in (self.at(x, y - 1), self.at(x, y + 1)) else ":"
        if letter in ".:,~#":
            return letter
        return "~" if letter == "v" else "," if "," in (left, right) else ":" if left == right == ":" else "."

    def corners(self, x: int, y: int, letters: str) -> int:
        return sum(1 << bit for bit in range(4) if self.under(x + bit % 2, y + bit // 2) in letters)

    def patch(self, first: int, letters: str) -> Cells:
        return lambda x, y: (shape := self.corners(x, y, letters)) and 1 + first + 16 * (x % 2 + y % 2 * 2) + shape

    def water(self, x: int, y: int) -> int:
        return (shape := self.corners(x, y, "~")) and 1 + ground.WATER + shape

    def speck(self, x: int, y: int) -> int:
        if self.at(x, y) == "f":
            return 1 + ground.SPECKS + (x + y) % 4
        return (self.at(x, y) == "." and chance(x, y) < 0.16) * (1 + ground.SPECKS + int(8 * chance(x, y, 1) ** 0.6))

    def shadow(self, x: int, y: int) -> int:
        above, left, corner = (self.at(x - i, y - j) == "#" for i, j in ((0, 1), (1, 0), (1, 1)))
        if self.at(x, y) in "#v" or not (above or left or corner):
            return 0
        return 1 + ground.SHADOW + (2 if above and left else 0 if above else 1 if left else 3)

    def cliff(self, x: int, y: int) -> int:
        return {"#": 1 + ground.CLIFF + x % 4 + 4 * y, "v": 1 + ground.FALLS}.get(self.at(x, y), 0)

    def bridge(self, x: int, y: int) -> int:
        return (self.at(x, y) == "=" and x < 27) * (1 + ground.BRIDGE + (self.at(x, y - 1) == "="))

    def wall(self, x: int, y: int) -> int:
        def height(i: int, j: int) -> int:
            return next((up for up in range(3) if self.at(i, j + up) != "#"), 3)
        if height(x, y) < 3:
            return height(x, y) and 1 + ground.FACE + x % 2 + 2 * (2 - height(x, y))
        around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
        return 1 + ground.CAP + sum(1 << side for side, place in enumerate(around) if height(*place) < 3)

    def carpet(self, x: int, y: int) -> int:
        return (":" in self.rows[y] and x in (20, 21)) * (1 + ground.CARPET + x % 2)

    def tall(self, x: int, y: int) -> int:
        return FIRST_TALL + list(TALL).index(self.at(x, y)) if self.at(x, y) in TALL else 0

    def layers(self) -> list[tuple[str, Cells, tuple[str, ...]]]:
        def spanned(x: int, y: int) -> bool:
            return bool(self.bridge(x, y))
        island: list[tuple[str, Cells, tuple[str, ...]]] = [
            ("sand", self.patch(ground.SAND, ",~"), ()), ("paths", self.patch(ground.PATH, ":"), ()),
            ("water", lambda x, y: self.water(x, y) * (not spanned(x, y)), ()),
            ("under the bridge", lambda x, y: self.water(x, y) * spanned(x, y), ("scenery",)),
            ("bridge", self.bridge, ()), ("cliff", self.cliff, ())]
        temple: list[tuple[str, Cells, tuple[str, ...]]] = [
            ("carpet", self.carpet, ()), ("water", self.water, ()), ("walls", self.wall, ("solid",))]
        return [("floor", lambda x, y: 1 + ground.FLOOR + x % 2 + y % 2 * 2, ()), ("specks", self.speck, ()),
                *(island if self.name == "island" else temple), ("shadows", self.shadow, ())]


def place(group: Element, **attributes: object) -> Element:
    return add(group, "object", id=int(group.get("id", 0)) * 100 + len(group), **attributes)


def add_object(group: Element, plan: Plan, column: int, row: int) -> None:
    letter, on_island = plan.at(column, row), plan.name == "island"
    x, y = 16 * column + 8, 16 * row + 16
    if letter in BUILDINGS:
        place(group, name=BUILDINGS[letter][0], gid=FIRST_BUILDING + list(BUILDINGS).index(letter), x=x - 48,
              y=y + 32 * (letter == "D"), width=96, height=88)
    elif letter == "G":  # between two cells
        place(group, gid=FIRST_THING + 3, x=x - 8, y=y, width=32, height=40)
    elif letter in THINGS or letter.isdigit():
        number = THINGS[letter][0] if letter in THINGS else 6 if on_island else 1
        thing = place(group, gid=FIRST_THING + number, x=x - 16, y=y, width=32, height=40)
        if letter.isdigit():
            describe(thing, number=int(letter))
    elif letter in POINTS:
        add(place(group, name=POINTS[letter], x=x, y=y), "point")
    elif letter == ">":
        place(group, type="exit", x=x - 14, y=y - 30, width=28, height=6)
        place(group, gid=FIRST_THING + 3, x=x - 16, y=y + 1, width=32, height=40)
        add(place(group, name="arrival", x=x, y=y + 28), "point")
    elif letter == "<":
        place(group, type="exit", x=x - 8, y=y - 14, width=32, height=14)
        add(place(group, name="arrival", x=x + 8, y=y - 32), "point")
    if letter == "W":
        add(place(group, name="wellside", x=x, y=y), "point")


def land(name: str) -> Element:
    plan = Plan(name)
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", width=str(plan.width),
                   height=str(plan.height), tilewidth="16", tileheight="16")
    describe(root, walls=True, **plan.settings)
    for first, source in ((1, name), (FIRST_TALL, "tall"), (FIRST_BUILDING, "buildings"), (FIRST_THING, "things")):
        add(root, "tileset", firstgid=first, source=f"{source}.tsx")
    for number, (title, cell, flags) in enumerate([*plan.layers(), ("trees", plan.tall, ("sort_by_y",))], 4):
        layer = add(root, "layer", id=number, name=title, width=plan.width, height=plan.height)
        if flags:
            describe(layer, **(UPRIGHT if "sort_by_y" in flags else dict.fromkeys(flags, True)))
        rows = (",".join(str(int(cell(x, y))) for x in range(plan.width)) for y in range(plan.height))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    things, lines = add(root, "objectgroup", id=1, name="things"), add(root, "objectgroup", id=2, name="lines")
    lights = add(root, "objectgroup", id=3, name="lights")
    describe(things, **UPRIGHT)
    describe(lines, **UPRIGHT)
    for y in range(plan.height):
        for x in range(plan.width):
            add_object(things, plan, x, y)
            if plan.at(x, y) == "L":
                add(place(lights, name="light", x=16 * x + 8, y=16 * y + 16), "point")
    for title, cells in plan.lines.items():
        kind, inset = title.split(".")[0], title != "cliff"
        pairs = (at.split(",") for at in cells.split())
        points = [(16 * int(x) + 8 * inset, 16 * int(y) + 16 * inset) for x, y in pairs]
        line = place(lines, name=title, type=kind, x=0, y=0)
        if not inset:
            describe(line, solid=True)
        outline(line, "polyline" if inset else "polygon", points)
    root.attrib.update(nextlayerid="20", nextobjectid="400")
    return root


def files() -> dict[str, str]:
    return {**{f"{name}.tmx": text(land(name)) for name in ("island", "temple")},
            **{f"{root.get('name')}.tsx": text(root) for root in tilesets()}}
