"""One alphabet of pen strokes, drawn at any size: the small font, the headings and the logos."""
from .canvas import Canvas, Mask, box, line, moved, rim
from .palette import INK, WHITE, Ramp, lighter, tone

# Each stroke is a run of points, "xy", on a grid that is 0 to 6 high. The order is that of games/common/lettering.c.
STROKES = {
    " ": "", "A": "0601103041 4146 0444", "B": "06003041423303 3344453606", "C": "4130100105163645",
    "D": "00304145360600", "E": "40000646 0333", "F": "400006 0333", "G": "401001051646 464333",
    "H": "0006 4046 0343", "I": "0020 1016 0626", "J": "204045361605", "K": "0006 401303 1346", "L": "000646",
    "M": "0600336066", "N": "0600 0155 5056", "O": "103041453616050110", "P": "06003041433404",
    "Q": "103041442616050110 2446", "R": "06003041423303 2346", "S": "413010010213334445361605", "T": "0040 2026",
    "U": "000516364540", "V": "0002264240", "W": "0006336660", "X": "00014546 40410506", "Y": "0002244240 2426",
    "Z": "004041050646", "0": "103041453616050110", "1": "112026 0646", "2": "0110304142331304 040646",
    "3": "01103041423323 334445361605", "4": "000444 3036", "5": "400002324345361605", "6": "30100105163645443303",
    "7": "0040412326", "8": "10304142331302 020110 1304051636454433", "9": "43130201103041453616", ".": "0606",
    ",": "1506", ":": "0202 0505", "!": "0003 0606", "?": "011030414223 2626", "-": "0333", "+": "0343 2125",
    "/": "0640", "'": "0001", "%": "0660 0001 6566", "<": "300336 3036 2125 1214", ">": "003306 0006 1115 2224",
    "*": "0246 0642",
}


def glyph(character: str, step_x: float, step_y: float, pen_width: int, pen_height: int) -> Mask:
    pen = box(0, 0, pen_width, pen_height)
    if pen_height > 3:
        pen -= {(x, y) for x in (0, pen_width - 1) for y in (0, pen_height - 1)}
    mask: Mask = set()
    for stroke in STROKES[character].split():
        points = [(round(int(x) * step_x), round(int(y) * step_y)) for x, y in zip(stroke[::2], stroke[1::2])]
        for x, y in line(*points):
            mask |= moved(pen, x, y)
    return mask


def word(text: str, step_x: float, step_y: float, pen_width: int, pen_height: int, gap: int, slant: float = 0) -> Mask:
    mask: Mask = set()
    left = 0
    for character in text:
        letter = glyph(character, step_x, step_y, pen_width, pen_height)
        mask |= moved(letter, left, 0)
        left += max((x + 1 for x, _ in letter), default=round(2 * step_x)) + gap
    return {(x + int((6 * step_y + pen_height - y) * slant), y) for x, y in mask}


def emboss(canvas: Canvas, mask: Mask, face: Ramp, side: Ramp, depth: int) -> None:
    """Letters that stand out of the picture. `face` runs from their top to their foot, and `side` from near to far."""
    if not mask:
        return
    body = set(mask)
    for step in range(depth, 0, -1):
        body |= moved(mask, step // 2, step)
        canvas.fill(moved(mask, step // 2, step), tone(side, (step - 1) / depth))
    canvas.fill(rim(body), INK)
    top, height = min(y for _, y in mask), max(y for _, y in mask) - min(y for _, y in mask)
    for x, y in mask:
        color = tone(face, (y - top) / max(height, 1), x, y, 0.5 if height > 20 else 0)
        if height > 10 and (x, y - 1) not in mask:
            color = WHITE if (y - top) * 2 < height else lighter(color, 2)
        elif height > 10:
            color = lighter(color, ((x - 1, y) not in mask) - ((x + 1, y) not in mask or (x, y + 1) not in mask))
        canvas.put(x, y, color)


def chrome(sky: Ramp, ground: Ramp) -> Ramp:
    """A face that mirrors a horizon."""
    return (sky[3], sky[4], sky[5], sky[6], sky[7], ground[2], ground[3], ground[4], ground[5], ground[6])


def logo(text: str, size: float, face: Ramp, side: Ramp, slant: float = 0.2) -> Canvas:
    """A title, about 8 × `size` pixels high, with a halo in the colour of its sides."""
    pen, depth = round(size * 1.8), round(size)
    mask = moved(word(text, size * 1.15, size, pen + 1, pen - 1, max(2, round(size / 2)), slant), 3, 3)
    canvas = Canvas(max(x for x, _ in mask) + depth // 2 + 4, max(y for _, y in mask) + depth + 4)
    emboss(canvas, mask, face, (side[2], side[1], side[1], side[0]), depth)
    return canvas.outlined(side[4]).outlined()


def stacked(*lines: Canvas, overlap: int = 0) -> Canvas:
    """Pictures one above another, centred."""
    canvas = Canvas(max(part.width for part in lines), sum(part.height - overlap for part in lines) + overlap)
    top = 0
    for part in lines:
        canvas.paste(part, (canvas.width - part.width) // 2, top)
        top += part.height - overlap
    return canvas
