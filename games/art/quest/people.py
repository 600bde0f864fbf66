"""People, in cells of 32×32. Each has four frames of a walk and one of a blow, facing down, up and right."""
from dataclasses import dataclass

from ..canvas import Canvas, faint, sheet
from ..palette import BLUE, BROWN, FIRE, GOLD, GREEN, INK, NIGHT, PINK, RED, SKIN, STEEL, STONE, TEAL, Ramp
from .shadow import shadowed

# From light to dark: hHj hair, sS skin, rR headband, tTu tunic. e eye, p cheek, b belt, g buckle.
HEADS = ("""...HhhhHH... ..HhhhhHHH.. .HhhhHHHHHj. .HhHHHHHHjj. HrrrrrrrrRRj HHjsHjssjHjj HjssssssssSj .jsesssseSj.
            .SsesssseSS. ..SpssssSp.. ...SSssSS...""",
         """...HhhhHH... ..HhhhhHHH.. .HhhhHHHHHj. .HhHHHHHHjj. HrrrrRRrrRRj HHHHjrRjHHjj HHHHhHHjHjjj .HHjhHHjjjj.
            .SjjhHHjjjS. ..jjHHjjjj.. ....HHjj....""",
         """...HhhhHH... ..HhhhhHHHH. .HhhhHHHHHHj .HhHHHHHHHjj RRrrrrrrrrr. RHHHHjsHjss. hHjHjssssss. Hj.jjSssess.
            Hj.jjSssesss .j..jSspsss. .....SSssS..""")
BODIES = ("..tttTTT.. .ttttTTTu. .ttttTTTu. .bbbggbbb. .tttTTTTu. ttTTTTTuuu",
          "..tttTTT.. .ttttTTTu. .ttttTTTu. .bbbbbbbb. .tttTTTTu. ttTTTTTuuu",
          "...ttTT... ..tttTTu.. ..tttTTu.. ..bbbbbg.. ..ttTTTu.. .ttTTTuuu.")
BEARDS = ("..h......H.. ..hhHeeHHj.. ..hhhhHHHj.. ...hhhHHj... .....hH.....", ".",
          ".....h...... .....hhhHee. .....hhhHHj. ......hhHHj. ........hH..")
SKULLS = ("""............ ...ssssss... ..ssssssSS.. .sssssssSSS. .sssssssSSS. .seeesseeeS. .sepessepeS. .seeesseeeS.
             ..sssseSSS.. ...sesesS... ...SSSSSS...""",
          """............ ...ssssss... ..ssssssSS.. .sssssssSSS. .sssssSsSSS. .ssssssSSSS. .ssssssSSSS. .SssssSSSSS.
             ..SSSSSSSS.. ...SSSSSS... .....SS.....""",
          """............ ....sssss... ..sssssssss. .ssssssssss. .ssssssssss. .Sssssseees. .SSssssepes. .SSSssseees.
             ..SSSSsssse. .....Ssesess ......SSSSS.""")


@dataclass(frozen=True)
class Look:
    hair: Ramp
    band: Ramp
    tunic: Ramp
    skin: Ramp = (SKIN[6], SKIN[5], RED[6])
    heads: tuple[str, ...] = HEADS
    beard: bool = False
    robe: bool = False


def pose(look: Look, side: int, frame: int) -> Canvas:
    colors = dict(zip("hHjrRtTusSpebg", (*look.hair, *look.band, *look.tunic, *look.skin, INK, BROWN[2], GOLD[5])))
    canvas, swing, striking = Canvas(32, 32), (0, 1, 0, -1, 1)[frame], frame == 4
    top = 7 - abs(swing) + 2 * striking
    for way in (-1, 1):
        x = 15 + way * swing * 3 if side == 2 else 14 + 2 * way + (way < 0)
        foot = 28 - (side < 2 and swing * way > 0)
        canvas.rect(x, 22, 2, foot - 22, look.skin[way < 0])
        canvas.rect(x - (side < 2 and way < 0), foot - 2, 3, 2, BROWN[3 + (way > 0)])
    if look.robe:
        canvas.rect(11, top + 17, 10, 3, lambda x, _: look.tunic[(x - 10) // 4])
    canvas.paste(Canvas.from_text(BODIES[side], colors), 11, top + 11)
    hands = [(15 - 2 * swing, 14)] if side == 2 else [(10, 14 + swing), (20, 14 - swing)]
    if striking:
        hands[0] = ((13, 17), (20, 9), (20, 13))[side]
    for x, y in hands:
        canvas.rect(x - 2 * (striking and side == 2), top + y - 2, 2, 2, look.tunic[1 + (x > 12)])
        canvas.rect(x, top + y, 2, 2, look.skin[0])
    canvas.paste(Canvas.from_text(look.heads[side], colors), 10 + (striking and side == 2), top)
    if look.beard:
        canvas.paste(Canvas.from_text(BEARDS[side], colors), 10, top + 8)
    return canvas.outlined()


def ghostly(figure: Canvas) -> Canvas:
    """It fades away towards its feet."""
    return Canvas(32, 32, lambda x, y: figure.get(x, y) if figure.get(x, y) < 0 else
                  faint(TEAL[2] if figure.get(x, y) == INK else figure.get(x, y), min(1.0, (29 - y) / 10)))


def people() -> Canvas:
    """In the order of `enum person` in art.h."""
    white = (STONE[7], STONE[6], STONE[5])
    ghost = Look((TEAL[7], TEAL[6], TEAL[5]), (TEAL[4], TEAL[3]), (TEAL[6], TEAL[5], TEAL[4]),
                 (TEAL[6], TEAL[5], TEAL[5]), beard=True, robe=True)
    looks = (Look((FIRE[4], FIRE[3], FIRE[2]), (STEEL[7], STEEL[6]), (BLUE[5], BLUE[4], BLUE[3])),
             ghost,
             Look(white, (NIGHT[5], NIGHT[4]), (NIGHT[6], NIGHT[5], NIGHT[4]), robe=True),
             Look((STONE[4], STONE[3], STONE[2]), (BLUE[3], BLUE[2]), white, (SKIN[5], SKIN[4], SKIN[4]), beard=True),
             Look((GOLD[5], GOLD[4], GOLD[3]), (GREEN[4], GREEN[3]), (PINK[5], PINK[4], PINK[3])),
             Look(white, white[1:], (RED[4], RED[3], RED[2]), (STONE[7], STONE[6], FIRE[4]), SKULLS))
    return sheet([ghostly(pose(look, side, frame)) if look is ghost else shadowed(pose(look, side, frame), 8)
                  for look in looks for side in range(3) for frame in range(5)], 15)
