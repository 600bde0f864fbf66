"""Pictures of 0xRRGGBB pixels, flat drawing on them, and PNG files."""
from __future__ import annotations

import math
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from .palette import INK, lighter

CLEAR = -1
Point = tuple[float, float]
Pixel = tuple[int, int]
Mask = set[Pixel]
Paint = int | Callable[[int, int], int]  # a colour, or one for each (x, y)
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def faint(color: int, opacity: float) -> int:
    """A partly transparent colour, in steps of an eighth. Its top byte says how transparent."""
    eighths = min(8, round(opacity * 8))
    return color | (8 - eighths) * 32 << 24 if eighths > 0 else CLEAR


def box(x: int, y: int, width: int, height: int) -> Mask:
    return {(i, j) for j in range(y, y + height) for i in range(x, x + width)}


def oval(x: float, y: float, radius_x: float, radius_y: float) -> Mask:
    around = box(int(x - radius_x) - 1, int(y - radius_y) - 1, int(2 * radius_x) + 3, int(2 * radius_y) + 3)
    return {(i, j) for i, j in around if ((i + 0.5 - x) / radius_x) ** 2 + ((j + 0.5 - y) / radius_y) ** 2 <= 1}


def polygon(points: Sequence[Point]) -> Mask:
    mask: Mask = set()
    edges = list(zip(points, [*points[1:], points[0]]))
    for y in range(math.floor(min(p[1] for p in points)), math.ceil(max(p[1] for p in points))):
        cuts = sorted(ax + (y + 0.5 - ay) * (bx - ax) / (by - ay)
                      for (ax, ay), (bx, by) in edges if (ay <= y + 0.5) != (by <= y + 0.5))
        for left, right in zip(cuts[::2], cuts[1::2]):
            mask.update((x, y) for x in range(math.ceil(left - 0.5), math.ceil(right - 0.5)))
    return mask


def line(*points: Point) -> Mask:
    mask: Mask = set()
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        steps = max(1, round(max(abs(bx - ax), abs(by - ay))))
        mask.update((math.floor(ax + (bx - ax) * i / steps + 0.5), math.floor(ay + (by - ay) * i / steps + 0.5))
                    for i in range(steps + 1))
    return mask


def moved(mask: Iterable[Pixel], dx: int, dy: int) -> Mask:
    return {(x + dx, y + dy) for x, y in mask}


def rim(mask: Mask) -> Mask:
    """The pixels just outside."""
    return {(x + dx, y + dy) for x, y in mask for dx, dy in SIDES} - mask


class Canvas:
    def __init__(self, width: int, height: int, paint: Paint = CLEAR, wrap: bool = False) -> None:
        """With `wrap`, what is drawn past one side comes in at the other, so that the picture tiles."""
        self.width, self.height, self.wrap = width, height, wrap
        self.pixels = [paint if isinstance(paint, int) else paint(x, y) for y in range(height) for x in range(width)]

    @staticmethod
    def from_text(rows: str, colors: Mapping[str, int]) -> Canvas:
        """One word a row and one character a pixel. Characters without a colour are clear."""
        words = rows.split()
        return Canvas(max(map(len, words)), len(words), lambda x, y: colors.get(words[y][x:x + 1], CLEAR))

    def get(self, x: int, y: int) -> int:
        x = x % self.width if self.wrap else x
        return self.pixels[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: int, y: int, color: int) -> None:
        x = x % self.width if self.wrap else x
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = color

    def opaque(self) -> Iterator[Pixel]:
        return ((i % self.width, i // self.width) for i, color in enumerate(self.pixels) if color != CLEAR)

    def fill(self, mask: Iterable[Pixel], paint: Paint) -> None:
        for x, y in sorted(mask):
            self.put(x, y, paint if isinstance(paint, int) else paint(x, y))

    def rect(self, x: int, y: int, width: int, height: int, paint: Paint) -> None:
        self.fill(box(x, y, width, height), paint)

    def relight(self, mask: Iterable[Pixel], steps: int) -> None:
        """Moves what is there up or down its ramp: a light or a shadow."""
        self.fill(mask, lambda x, y: lighter(self.get(x, y), steps))

    def paste(self, other: Canvas, left: int = 0, top: int = 0) -> None:
        for x, y in other.opaque():
            self.put(left + x, top + y, other.get(x, y))

    def flipped(self) -> Canvas:
        return Canvas(self.width, self.height, lambda x, y: self.get(self.width - 1 - x, y))

    def outlined(self, color: int = INK) -> Canvas:
        self.fill(rim(set(self.opaque())), color)
        return self

    def png(self) -> bytes:
        """An indexed file, whose index 0 is transparent."""
        colors = [CLEAR, *sorted(set(self.pixels) - {CLEAR})]
        index = {color: i for i, color in enumerate(colors)}
        rows = b"".join(b"\0" + bytes(index[color] for color in self.pixels[y * self.width:(y + 1) * self.width])
                        for y in range(self.height))
        chunks = (b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0),
                  b"PLTE" + b"".join((max(color, 0) & 0xFFFFFF).to_bytes(3, "big") for color in colors),
                  b"tRNS\0" + bytes(255 - (color >> 24) for color in colors[1:]).rstrip(b"\xff"),
                  b"IDAT" + zlib.compress(rows, 9), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def sheet(frames: Sequence[Canvas], columns: int = 0) -> Canvas:
    """Frames of one size in a grid; by default in one row."""
    columns = columns or len(frames)
    width, height = frames[0].width, frames[0].height
    grid = Canvas(width * columns, height * math.ceil(len(frames) / columns))
    for i, frame in enumerate(frames):
        grid.paste(frame, i % columns * width, i // columns * height)
    return grid
