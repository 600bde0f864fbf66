"""The EDID of a TV, with modes from the CTA-861 standard."""
import struct

# By video identification code: pixel clock in 10 kHz, then the size, blanking, front porch and sync of each side.
TIMINGS = {
    19: (7425, (1280, 700, 440, 40), (720, 30, 5, 5)),  # 720p at 50 Hz
    34: (7425, (1920, 280, 88, 44), (1080, 45, 4, 5)),  # 1080p at 30 Hz
}


def detailed_timing(code):
    clock, (width, h_blank, h_front, h_sync), (height, v_blank, v_front, v_sync) = TIMINGS[code]
    return struct.pack('<H', clock) + bytes([
        width & 255, h_blank & 255, width >> 8 << 4 | h_blank >> 8, height & 255, v_blank, height >> 8 << 4,
        h_front & 255, h_sync, v_front << 4 | v_sync, h_front >> 8 << 6, 160, 90, 0, 0, 0, 0x1e])


def with_checksum(block):
    block = block.ljust(127, b'\0')
    return block + bytes([-sum(block) & 255])


def tv(detailed, others, prefers_it=True):
    """The first two are video identification codes. Only the others carry an aspect ratio."""
    base = bytes.fromhex('00ffffffffffff00' '184b' '0100' '00000000' '011e' '0103' '80' '1009' '78')
    base += b'\x0a' if prefers_it else b'\x08'
    base += bytes(10 + 3) + b'\1\1' * 8 + detailed_timing(detailed) + (b'\0\0\0\x10' + bytes(14)) * 3 + b'\1'
    codes = bytes([detailed, *others])
    return with_checksum(base) + with_checksum(bytes([2, 3, 5 + len(codes), 0, 0x40 | len(codes)]) + codes)
