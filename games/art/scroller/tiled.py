r"""Turns the plans into ordinary Tiled maps and tilesets.

A plan is `name = value` lines for the map's properties and signs, and then stretches of level from left to right,
with blank lines between. A stretch stands on the map's foot, and its first row is repeated up to the top.

    #  ground      / \  steep ramps     a b c d  gentle ramps    -  plank     B  brick     :  back wall
    ~  water       |  waterfall         ^  spikes                J  spring    o  gem       h  heart
    S  start       L  lantern           G  beacon                C  crate     1 to 9  signs
    e  beetle      s  snail             f  bee     v  bat        F  fish      M  mace      T t  props
"""
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from ..shading import chance
from ..tiled import add, describe, text, tileset
from . import backdrops, props, terrain

ROWS = 16
WATER, SPIKES, SPRING, GEM, HEART = 256, 512, 1024, 2048, 4096  # as in motion.h
COMMON = {"o": (0, GEM), "surface": (4, WATER), "~": (8, WATER), "|": (9, 0), "h": (10, HEART), "^": (11, SPIKES),
          "J": (12, SPRING)}
THINGS = {"e": (0, "beetle"), "s": (4, "snail"), "f": (8, "bee"), "v": (12, "bat"), "F": (16, "fish"),
          "L": (20, "lantern"), "G": (24, "beacon"), "1": (28, "sign"), "C": (29, "crate"), "M": (30, "mace")}
FIRST_COMMON, FIRST_THING, FIRST_PROP = 129, 143, 175


def terrain_tileset(name: str) -> Element:
    root = tileset(name, 16, 16, 16, 8)
    for number in range(terrain.BACK_WALL):
        tile, (shape, under) = add(root, "tile", id=number), divmod((number - terrain.FIRST_RAMP) // 4, 2)
        if number >= terrain.PLANK:
            tile.set("type", "breakable" if number == terrain.BLOCK else "one_way")
        elif shape < 0 or under:
            tile.set("type", "solid")
        else:
            left, right = list(terrain.RAMPS.values())[shape]
            describe(tile, ramp_left=left, ramp_right=right)
    brush = add(add(root, "wangsets"), "wangset", name="ground", type="edge", tile=-1)
    add(brush, "wangcolor", name="ground", color="#00ff00", tile=-1, probability=1)
    for joins in range(1, 16):
        add(brush, "wangtile", tileid=joins, wangid=",".join(f"{joins >> side & 1},0" for side in range(4)))
    return root


def shared_tilesets() -> list[Element]:
    common, things = tileset("common", 16, 16, 7, 2), tileset("things", 32, 32, 4, 8)
    for letter, (number, flags) in COMMON.items():
        tile = add(common, "tile", id=number)
        describe(tile, flags=flags)
        if letter in ("o", "surface"):
            animation = add(tile, "animation")
            for frame in range(4):
                add(animation, "frame", tileid=number + frame, duration=130)
    for number, kind in THINGS.values():
        add(things, "tile", id=number, type=kind)
    return [common, things, tileset("props", props.WIDTH, props.HEIGHT, 6, 1, 8 - props.WIDTH // 2)]


class Plan:
    def __init__(self, name: str) -> None:
        header, *stretches = (Path(__file__).parent / f"{name}.txt").read_text().rstrip().split("\n\n")
        self.settings = dict(line.split(" = ") for line in header.splitlines())
        self.theme = self.settings.pop("theme")
        self.rows = [""] * ROWS
        for stretch in stretches:
            lines = stretch.splitlines()
            for y, line in enumerate([lines[0]] * (ROWS - len(lines)) + lines):
                self.rows[y] += line.replace(".", " ").ljust(len(lines[-1]))[:len(lines[-1])]
        self.width = len(self.rows[0])

    def at(self, x: int, y: int) -> str:
        return self.rows[max(0, min(ROWS - 1, y))][max(0, min(self.width - 1, x))]

    def ground(self, x: int, y: int) -> int:
        letter, above, quarter = self.at(x, y), self.at(x, y - 1), x % 2 + y % 2 * 2
        ramps = list(terrain.RAMPS)
        if letter in ramps or letter == "#" and above in ramps:
            return 1 + terrain.FIRST_RAMP + 8 * ramps.index(above if letter == "#" else letter) + (
                4 * (letter == "#") + quarter)
        if letter == "#":
            around = (above, self.at(x + 1, y), self.at(x, y + 1), self.at(x - 1, y))
            return 1 + 16 * quarter + sum(1 << side for side in range(4) if around[side] in ("#", *ramps))
        if letter == "-":
            return 1 + terrain.PLANK + (0 if self.at(x - 1, y) != "-" else 1 if self.at(x + 1, y) == "-" else 2)
        if letter == "B":
            return 1 + terrain.BLOCK
        return FIRST_COMMON + COMMON[letter][0] if letter in "oh^J" else 0

    def behind(self, x: int, y: int) -> int:
        row = self.rows[y - (self.at(x, y) in "~F")]  # a wall goes on behind the waves
        left, right = (part.strip("oh^J-BesvLCM#|")[:1] for part in (row[x::-1], row[x:]))
        return 1 + terrain.BACK_WALL + x % 2 + y % 2 * 2 if ":" == left == right else 0

    def falls(self, x: int, y: int) -> int:
        column = "".join(self.at(x, j) for j in range(y, -1, -1)).lstrip("oh-~Ffv")
        return FIRST_COMMON + COMMON["|"][0] if column.startswith("|") else 0

    def prop(self, x: int, y: int) -> int:
        first = FIRST_PROP + 2 * [theme.name for theme in terrain.THEMES].index(self.theme)
        return first + "Tt".index(self.at(x, y)) if self.at(x, y) in "Tt" else 0

    def front(self, x: int, y: int) -> int:
        if self.at(x, y) in "~F":
            return FIRST_COMMON + COMMON["~" if self.at(x, y - 1) in "~F#" else "surface"][0]
        grows = self.at(x, y) in " Tt" and self.at(x, y + 1) == "#"
        if grows and chance(x, y) < (0.25 if self.theme == "keep" else 0.7):
            return 1 + terrain.TUFT + int(chance(x, y, 1) * terrain.TUFTS)
        return 0


def add_objects(group: Element, plan: Plan) -> None:
    places = [(x, y, plan.at(x, y)) for x in range(plan.width) for y in range(ROWS)]
    for x, y, letter in places:
        if letter == "S":
            add(add(group, "object", id=len(group) + 1, type="start", x=16 * x + 8, y=16 * y + 16), "point")
        elif letter in THINGS or letter.isdigit():
            number = THINGS["1" if letter.isdigit() else letter][0]
            thing = add(group, "object", id=len(group) + 1, gid=FIRST_THING + number, x=16 * x - 8, y=16 * y + 16,
                        width=32, height=32)
            if letter.isdigit():
                describe(thing, text=plan.settings[letter])


def level(name: str) -> Element:
    plan = Plan(name)
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", width=str(plan.width),
                   height=str(ROWS), tilewidth="16", tileheight="16", backgroundcolor=plan.settings["sky_middle"])
    describe(root, **{key: value for key, value in plan.settings.items() if not key.isdigit()})
    for first, source in ((1, plan.theme), (FIRST_COMMON, "common"), (FIRST_THING, "things"), (FIRST_PROP, "props")):
        add(root, "tileset", firstgid=first, source=f"{source}.tsx")
    for number, (depth, speed) in enumerate((("far", 0.06), ("middle", 0.22), ("near", 0.45)), 1):
        layer = add(root, "imagelayer", id=number, name=depth, parallaxx=speed, parallaxy=speed * 0.8, repeatx=1)
        add(layer, "image", source=f"{plan.theme}_{depth}.png", width=backdrops.WIDTH)
    layers: list[tuple[str, Callable[[int, int], int], tuple[str, ...]]] = [
        ("walls", plan.behind, ("scenery",)), ("falls", plan.falls, ("scenery", "flows")),
        ("props", plan.prop, ("scenery",)), ("ground", plan.ground, ()),
        ("plants", lambda x, y: plan.front(x, y) * (plan.front(x, y) < FIRST_COMMON), ("scenery", "foreground")),
        ("water", lambda x, y: plan.front(x, y) * (plan.front(x, y) >= FIRST_COMMON), ("flows", "foreground"))]
    for number, (title, cell, properties) in enumerate(layers, 4):
        layer = add(root, "layer", id=number, name=title, width=plan.width, height=ROWS)
        describe(layer, **dict.fromkeys(properties + ("wrap_x",) * (name == "title"), True))
        rows = (",".join(str(cell(x, y)) for x in range(plan.width)) for y in range(ROWS))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    objects = add(root, "objectgroup", id=10, name="things")
    add_objects(objects, plan)
    root.attrib.update(nextlayerid="11", nextobjectid=str(len(objects) + 1))
    return root


def files() -> dict[str, str]:
    names = [theme.name for theme in terrain.THEMES]
    return {**{f"{name}.tmx": text(level(name)) for name in (*names, "title")},
            **{f"{root.get('name')}.tsx": text(root) for root in (*map(terrain_tileset, names), *shared_tilesets())}}
