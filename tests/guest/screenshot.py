"""What QEMU's screen shows."""
import dataclasses
import struct
import zlib


@dataclasses.dataclass
class Screenshot:
    width: int
    height: int
    rgb: bytes

    @classmethod
    def read(cls, path):
        _, size, _, rgb = path.read_bytes().split(b'\n', 3)
        width, height = map(int, size.split())
        pitch = len(rgb) // height  # some versions of QEMU pad the rows
        return cls(width, height, b''.join(rgb[y * pitch:y * pitch + 3 * width] for y in range(height)))

    def pixel(self, x, y):
        """0xRRGGBB"""
        return int.from_bytes(self.rgb[(y * self.width + x) * 3:][:3], 'big')

    def row(self, y):
        return self.rgb[y * self.width * 3:(y + 1) * self.width * 3]

    def save(self, path):
        def chunk(body):
            return struct.pack('>I', len(body) - 4) + body + struct.pack('>I', zlib.crc32(body))
        header = struct.pack('>IIBBBBB', self.width, self.height, 8, 2, 0, 0, 0)
        rows = zlib.compress(b''.join(b'\0' + self.row(y) for y in range(self.height)))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b'\x89PNG\r\n\x1a\n' + chunk(b'IHDR' + header) + chunk(b'IDAT' + rows) + chunk(b'IEND'))
