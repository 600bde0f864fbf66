"""Iron Alley."""
from ..canvas import Canvas, sheet
from ..lettering import chrome, logo, stacked
from ..palette import FIRE, GOLD, RED, STEEL
from . import props, rooms
from .cast import CAST
from .figure import HEIGHT, WIDTH, figure, portrait
from .poses import COLUMNS, MOVES


def pictures() -> dict[str, Canvas]:
    title = stacked(logo("IRON", 4.2, chrome(STEEL, STEEL), STEEL, 0.12),
                    logo("ALLEY", 4.8, (GOLD[6], GOLD[5], FIRE[5], FIRE[4], FIRE[3], RED[3]), RED, 0.12), overlap=6)
    fighters = {f"{who.name}.png": sheet([figure(who, poses[i]) if i < len(poses) else Canvas(WIDTH, HEIGHT)
                                          for poses in MOVES.values() for i in range(COLUMNS)], COLUMNS)
                for who in CAST}
    return {"logo.png": title, "portraits.png": sheet([portrait(who) for who in CAST]), **fighters,
            **rooms.pictures(), **props.pictures()}
