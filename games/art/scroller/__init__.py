"""fbkit-scroller: its pictures, and its Tiled maps, which start from the plans in this folder."""
from ..canvas import Canvas
from ..lettering import logo
from ..palette import FIRE, GOLD, RED
from . import backdrops, fox, props, terrain, things, tiled


def pictures() -> dict[str, Canvas]:
    face = (GOLD[7], GOLD[6], GOLD[5], FIRE[5], FIRE[4], FIRE[4], FIRE[3])
    return {"logo.png": logo("FOXFIRE", 5.2, face, RED), "fox.png": fox.poses(), "things.png": things.things(),
            "icons.png": things.icons(), "common.png": things.common_tiles(), "props.png": props.props(),
            **{f"{theme.name}.png": terrain.tiles(theme) for theme in terrain.THEMES}, **backdrops.pictures()}


def texts() -> dict[str, str]:
    return tiled.files()
