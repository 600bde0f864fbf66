"""fbkit-quest: its pictures, and its Tiled maps, which start from the plans in this folder."""
from ..canvas import Canvas
from ..lettering import logo
from ..palette import BLUE, GOLD, STEEL
from . import beasts, ground, lights, maps, people, props, things


def pictures() -> dict[str, Canvas]:
    face = (STEEL[7], GOLD[7], GOLD[6], BLUE[7], BLUE[6], BLUE[5], BLUE[4])
    return {"logo.png": logo("MOONWELL", 4.3, face, BLUE, 0), "people.png": people.people(),
            "beasts.png": beasts.beasts(), "bull.png": beasts.bull(), "island.png": ground.island(),
            "temple.png": ground.temple(), "tall.png": props.tall(), "buildings.png": props.buildings(),
            "things.png": things.things(), **lights.pictures()}


def texts() -> dict[str, str]:
    return maps.files()
