"""Halves a screenshot for the launcher, in the games' own palette. Usage: thumbnail SHOT.png SMALL.png"""
import functools
import struct
import sys
import zlib
from pathlib import Path

from .canvas import Canvas
from .palette import PLACES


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


def halved(rows: list[list[bytes]]) -> Canvas:
    def paint(x: int, y: int) -> int:
        four = rows[2 * y][2 * x:2 * x + 2] + rows[2 * y + 1][2 * x:2 * x + 2]
        return nearest(*(sum(channel) // 4 for channel in zip(*four)))
    return Canvas(len(rows[0]) // 2, len(rows) // 2, paint)


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(halved(read_shot(Path(sys.argv[1]).read_bytes())).png())
