"""Shrinks a screenshot for the launcher, in the games' own palette. Usage: thumbnail SHOT.png SMALL.png"""
import functools
import struct
import sys
import zlib
from pathlib import Path

from .canvas import Canvas
from .palette import PLACES

WIDTH, HEIGHT = 160, 100


def predict(kind: int, left: int, above: int, corner: int) -> int:
    paeth = min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, paeth)[kind]


def read_shot(data: bytes) -> list[list[bytes]]:
    """The rows of RGB pixels in an 8-bit indexed or RGB file, which are the kinds that the kit writes."""
    chunks: dict[bytes, bytes] = {}
    at = 8
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        chunks[name] = chunks.get(name, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height, _, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    size = 1 if kind == 3 else 3
    stream, above, rows = zlib.decompress(chunks[b"IDAT"]), bytearray((width + 1) * size), []
    for start in range(0, height * (width * size + 1), width * size + 1):
        row = bytearray(size) + stream[start + 1:start + 1 + width * size]
        for i in range(size, len(row)):
            row[i] = (row[i] + predict(stream[start], row[i - size], above[i], above[i - size])) & 255
        rows.append([chunks[b"PLTE"][3 * row[i]:3 * row[i] + 3] if kind == 3 else bytes(row[i:i + 3])
                     for i in range(size, len(row), size)])
        above = row
    return rows


@functools.cache
def nearest(red: int, green: int, blue: int) -> int:
    return min(PLACES, key=lambda color: 3 * ((color >> 16) - red) ** 2 + 4 * ((color >> 8 & 255) - green) ** 2
               + 2 * ((color & 255) - blue) ** 2)


def shrunk(rows: list[list[bytes]]) -> Canvas:
    """Each pixel is the mean of those that it covers. A picture of another shape is stretched."""
    def covered(at: int, size: int, full: int) -> slice:
        return slice(at * full // size, -(-(at + 1) * full // size))

    def paint(x: int, y: int) -> int:
        block = [pixel for row in rows[covered(y, HEIGHT, len(rows))] for pixel in row[covered(x, WIDTH, len(row))]]
        return nearest(*(sum(channel) // len(block) for channel in zip(*block)))
    return Canvas(WIDTH, HEIGHT, paint)


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(shrunk(read_shot(Path(sys.argv[1]).read_bytes())).png())
