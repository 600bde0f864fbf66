"""Finds window_probe.c's chequer in an XWD file. Prints LEFT TOP WIDTHxHEIGHT SCALE COLOUR."""
import re
import struct
import sys

with open(sys.argv[1], 'rb') as file:
    data = file.read()
header = struct.unpack('>25I', data[:100])
pitch, pixels = header[12], data[header[0] + 12 * header[19]:]
BLUE, RED = rb'[\xf8\xff][\0\4][\0\7].', rb'[\0\7][\0\4][\xf8\xff].'
first = re.search(b'|'.join(b'((?:%s)+)(?:%s)+(?:%s|%s)+' % (a, b, a, b) for a, b in [(BLUE, RED), (RED, BLUE)]),
                  pixels, re.DOTALL)
if first:
    top, start = divmod(first.start(), pitch)
    size, square = len(first[0]), len(first[1] or first[2])

    def row(y):
        line = bytearray(pixels[(top + y) * pitch + start:][:size])
        del line[3::4]
        return bytes(line)

    scale = square // 4
    one, other = row(0)[:3] * scale, row(0)[3 * scale:][:3] * scale
    rows = (one + other) * (size // square // 2), (other + one) * (size // square // 2)
    height = 0
    while row(height) == rows[height // scale % 2]:
        height += 1
    print(start // 4, top, f'{size // 4}x{height}', scale, max(one[:3], other[:3])[::-1].hex())
