"""Nova Lance."""
from ..canvas import Canvas
from ..lettering import chrome, logo, stacked
from ..palette import BLUE, FIRE, GOLD, RED, TEAL
from . import craft, fire, scenery


def pictures() -> dict[str, Canvas]:
    title = stacked(logo("NOVA", 4.4, chrome(BLUE, TEAL), BLUE, 0.3), logo("LANCE", 4.8, chrome(GOLD, FIRE), RED, 0.3),
                    overlap=5)
    return {"logo.png": title, **craft.pictures(), **fire.pictures(), **scenery.pictures()}
