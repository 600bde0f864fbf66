"""Draws the sprite examples' pictures into ../data. Run it after changing one; the build does not."""

import math
import random
import struct
import zlib
from pathlib import Path

Ramp = list[int]
STEEL = [0x1b1f33, 0x3c4663, 0x6b7a99, 0xa9b7cf, 0xf0f4fa]
RED = [0x3a1024, 0x7d1c34, 0xc9333b, 0xf2705a, 0xffd0b0]
BLUE = [0x141c4a, 0x1f3f94, 0x2f76d6, 0x62b4f5, 0xd5f1ff]
GREEN = [0x12301f, 0x25592b, 0x44893a, 0x7fc24f, 0xd9f29a]
GOLD = [0x4a2410, 0x9c5216, 0xe3931e, 0xfcd04a, 0xfff8cf]
EARTH = [0x2b1a1c, 0x54332a, 0x7d5138, 0xa87a4f, 0xe8c39a]
FIRE = [0x40303a, 0xc9333b, 0xe3931e, 0xfcd04a, 0xfff8cf]
SUITS = ["0a 1f 1f 0e 04", "04 0e 1f 0e 04", "0e 0e 1b 1f 04", "04 0e 1f 1f 04"]
FACES = ["25755", "61247", "61216", "55711", "74616", "34757", "71222", "75757", "75716", "", "11152", "25563", "55655"]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], int] = {}

    def rect(self, x: int, y: int, w: int, h: int, rgb: int) -> None:
        self.pixels.update({(x + i, y + j): rgb for i in range(w) for j in range(h)})

    def box(self, x: int, y: int, w: int, h: int, ramp: Ramp) -> None:
        self.rect(x, y, w, h, ramp[0])
        self.rect(x, y, w - 1, h - 1, ramp[3])
        self.rect(x + 1, y + 1, w - 2, h - 2, ramp[2])

    def ball(self, x: float, y: float, rx: float, ry: float, ramp: Ramp) -> None:
        """An ellipse, lit from the top left."""
        for j in range(int(y - ry), int(y + ry) + 1):
            for i in range(int(x - rx), int(x + rx) + 1):
                u, v = (i + 0.5 - x) / rx, (j + 0.5 - y) / ry
                if u * u + v * v <= 1:
                    light = 0.7 * math.sqrt(1 - u * u - v * v) - 0.42 * u - 0.56 * v
                    self.pixels[i, j] = ramp[sum(light > step for step in (-0.1, 0.35, 0.75, 0.95))]

    def limb(self, x: float, y: float, angle: float, length: int, radius: float, ramp: Ramp) -> tuple[float, float]:
        for step in range(length + 1):
            self.ball(x + step * math.sin(angle), y + step * math.cos(angle), radius, radius, ramp)
        return x + length * math.sin(angle), y + length * math.cos(angle)

    def bits(self, x: int, y: int, rows: list[int], width: int, rgb: int, size: int = 1) -> None:
        for j, row in enumerate(rows):
            for i in range(width):
                if row >> (width - 1 - i) & 1:
                    self.rect(x + i * size, y + j * size, size, size, rgb)

    def save(self, name: str) -> None:
        def chunk(kind: bytes, body: bytes) -> bytes:
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        colors = [-1] + sorted(set(self.pixels.values()))
        rows = [[colors.index(self.pixels.get((x, y), -1)) for x in range(self.width)] for y in range(self.height)]
        (Path(__file__).parent.parent / "data" / name).write_bytes(
            b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0))
            + chunk(b"PLTE", b"".join(max(rgb, 0).to_bytes(3, "big") for rgb in colors)) + chunk(b"tRNS", b"\0")
            + chunk(b"IDAT", zlib.compress(b"".join(bytes([0] + row) for row in rows), 9)) + chunk(b"IEND", b""))


def balls() -> None:
    sheet = Canvas(80, 16)
    for i, ramp in enumerate([STEEL, RED, BLUE, GREEN, GOLD]):
        sheet.ball(16 * i + 8, 8, 8, 8, ramp)
    sheet.save("balls.png")


def rocket() -> None:
    sheet = Canvas(80, 18)
    for x, flame in ((0, 7), (40, 5)):
        sheet.ball(x + 9, 9, flame + 2, 3, FIRE[1:3] + FIRE[1:4])
        sheet.ball(x + 10, 9, flame - 1, 1.5, FIRE[3:] + [FIRE[4]] * 3)
        for i in range(10):
            sheet.rect(x + 10 + i, i // 2, 1, 9 - i // 2, RED[2])
            sheet.rect(x + 10 + i, 9, 1, 9 - i // 2, RED[1])
        sheet.ball(x + 25, 9, 15, 5, RED)
        for (i, j), rgb in list(sheet.pixels.items()):
            if x + 12 <= i < x + 33 and ((i + 0.5 - x - 25) / 15) ** 2 + ((j - 8.5) / 5) ** 2 <= 1:
                sheet.pixels[i, j] = STEEL[min(RED.index(rgb) + 1, 4)]
        sheet.ball(x + 27.5, 8.5, 2.6, 2.6, BLUE)
    sheet.save("rocket.png")


def explosion() -> None:
    sheet, chance = Canvas(320, 40), random.Random(3)
    puffs = [(i * 2.4, chance.uniform(0.3, 1), chance.uniform(0.7, 1)) for i in range(14)]
    for frame in range(8):
        heat = [FIRE[max(0, min(4, shade + 2 - frame * 2 // 3))] for shade in range(5)]
        for angle, out, size in puffs:
            reach, radius = out * (4 + 1.7 * frame), size * [4, 6, 7, 7, 6, 5, 3.5, 2][frame]
            sheet.ball(40 * frame + 20 + reach * math.cos(angle), 20 + reach * math.sin(angle), radius, radius, heat)
    sheet.save("explosion.png")


def walker() -> None:
    sheet = Canvas(256, 40)
    for frame in range(8):
        x, phase = 32 * frame + 16, frame * math.pi / 4
        hip = 22.5 - abs(math.cos(phase))
        for near, side in ((0, -1), (1, 1)):
            swing, lift = side * math.sin(phase), max(0.0, side * math.cos(phase))
            knee = sheet.limb(x, hip, 0.55 * swing + 0.3 * lift, 8, 2.3, [BLUE[1 + near]] * 5)
            foot = sheet.limb(*knee, 0.55 * swing - 0.8 * lift, 7, 2, [BLUE[1 + near]] * 5)
            sheet.ball(foot[0] + 1.5, foot[1] + 1, 3.4, 1.8, EARTH)
            if near:
                sheet.ball(x, hip - 5, 4.5, 7, RED)
                sheet.ball(x + 0.5, hip - 15, 4.5, 4.5, EARTH[3:4] + [EARTH[4]] * 4)
                sheet.ball(x - 0.5, hip - 18, 4.8, 2.6, GREEN)
                sheet.rect(x + 2, int(hip) - 17, 5, 1, GREEN[2])
                sheet.rect(x + 3, int(hip) - 15, 1, 2, STEEL[0])
            elbow = sheet.limb(x, hip - 8, -0.7 * swing, 5, 1.7, [RED[1 + 2 * near]] * 5)
            sheet.limb(*elbow, 0.8 - 0.7 * swing, 4, 1.4, [EARTH[3 + near]] * 5)
    sheet.save("walker.png")


def cards() -> None:
    sheet = Canvas(13 * 27, 4 * 37)
    for suit, pips in enumerate(SUITS):
        rows, ink = [int(row, 16) for row in pips.split()], RED[2] if suit < 2 else STEEL[0]
        for rank, face in enumerate(FACES):
            x, y = rank * 27, suit * 37
            sheet.rect(x + 1, y, 25, 37, STEEL[2])
            sheet.rect(x, y + 1, 27, 35, STEEL[2])
            sheet.rect(x + 1, y + 1, 25, 35, STEEL[4])
            sheet.bits(x + 3, y + 3, [int(row) for row in face] or [23, 21, 21, 21, 23], 3 if face else 5, ink, 2)
            sheet.bits(x + 9, y + 18, rows, 5, ink, 3)
    sheet.save("cards.png")


def tank() -> None:
    sheet = Canvas(72, 28)
    for y in (0, 21):
        sheet.rect(0, y, 36, 7, STEEL[0])
        for x in range(1, 35, 3):
            sheet.rect(x, y + 1, 2, 5, STEEL[2])
    sheet.box(2, 5, 32, 18, GREEN)
    for x in (4, 6, 8):
        sheet.rect(x, 9, 1, 10, GREEN[1])
    sheet.box(50, 12, 19, 4, STEEL)
    sheet.box(67, 11, 5, 6, STEEL)
    sheet.ball(46, 14, 9, 8, GREEN)
    sheet.ball(45, 13, 3, 3, STEEL)
    sheet.save("tank.png")


def firefly() -> None:
    sheet = Canvas(39, 13)
    for frame in range(3):
        x = 13 * frame
        sheet.ball(x + 4, 8.5, 2.6 + frame * 0.6, 2.4 + frame * 0.5, [GREEN[3], GOLD[3], GOLD[3], GOLD[4], GOLD[4]])
        sheet.ball(x + 8, 7.5, 3, 2, EARTH)
        sheet.ball(x + 11, 7, 1.8, 1.8, RED)
        sheet.limb(x + 8, 6, 3.4 + 0.55 * frame, 4, 1.2, [BLUE[4]] * 5)
    sheet.save("firefly.png")


def tiles() -> None:
    """Earth, grass, ramp, plank, brick, crate, bush, and two frames of water."""
    sheet, chance = Canvas(144, 16), random.Random(5)
    for x in range(48):
        top = -9 if x < 16 else 0 if x < 32 else 47 - x
        for y in range(max(top, 0), 16):
            soil = EARTH[chance.choice([2] * 9 + [1, 3])]
            sheet.pixels[x, y] = [GREEN[3], GREEN[2], GREEN[2], GREEN[1]][y - top] if y - top < 3 + x % 2 else soil
    sheet.box(48, 0, 16, 5, GOLD)
    for x, y in ((64, 0), (72, 0), (64, 8), (72, 8)):
        sheet.box(x, y, 8, 8, RED)
    sheet.box(80, 0, 16, 16, GOLD)
    for i in range(2, 14):
        sheet.pixels[80 + i, i] = sheet.pixels[95 - i, i] = GOLD[1]
    for x, y, radius in ((104, 8, 6), (100, 13, 4), (108, 13, 4)):
        sheet.ball(x, y, radius, radius, GREEN)
    for x in range(112, 144):
        crest = 4 + round(1.4 * math.sin(x * math.pi / 8 + (x >= 128) * 2))
        sheet.rect(x, crest, 1, 16, BLUE[2])
        sheet.rect(x, crest, 1, 1, BLUE[4])
    sheet.save("tiles.png")


def hills() -> None:
    picture = Canvas(256, 120)
    for x in range(256):
        turn = x * math.pi / 128
        for base, size, shift, rgb in ((36, 20, 0, BLUE[3]), (70, 14, 2, STEEL[2])):
            top = round(base + size * math.sin(2 * turn + shift) + size * 0.4 * math.sin(5 * turn + shift))
            picture.rect(x, top, 1, 120 - top, rgb)
    picture.save("hills.png")


for draw in (balls, rocket, explosion, walker, cards, tank, firefly, tiles, hills):
    draw()
