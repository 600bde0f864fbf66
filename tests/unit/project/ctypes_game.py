"""Uses the library as another language must: with no inline function and no variadic one. Usage: ctypes_game.py
LIBRARY"""
import errno
import sys
from ctypes import (CDLL, POINTER, Structure, byref, c_bool, c_char_p, c_float, c_int, c_size_t, c_uint8,
                    c_void_p, sizeof)


class Config(Structure):
    """Only the first members: the rest take their defaults."""
    _fields_ = [('width', c_int), ('height', c_int)]


class NewerConfig(Structure):
    _fields_ = [('known', c_uint8 * 1000), ('unknown', c_bool)]


class Surface(Structure):
    _fields_ = [('pixels', POINTER(c_uint8)), ('width', c_int), ('height', c_int), ('pitch', c_int)]


class Kit(Structure):
    _fields_ = [('screen', POINTER(Surface)), ('palette', c_void_p)]


class Rect(Structure):
    _fields_ = [(name, c_int) for name in 'xywh']


fbk = CDLL(sys.argv[1])
fbk.fbk_open_sized.restype = POINTER(Kit)
fbk.fbk_frame.restype = c_bool
fbk.fbk_sprite_load.restype = c_void_p
fbk.fbk_error.restype = fbk.fbk_version_text.restype = c_char_p
fbk.fbk_text_measure_plain_sized.restype = Rect

major, minor, patch = map(int, fbk.fbk_version_text().split(b'.'))
assert fbk.fbk_version() == major * 1000000 + minor * 1000 + patch >= 2000
assert fbk.fbk_error_code() == 0
assert fbk.fbk_round(c_float(2.5)) == 3 and fbk.fbk_floor(c_float(-0.5)) == -1

# A member from a later version is refused only if it is set.
assert not fbk.fbk_open_sized(byref(NewerConfig(unknown=True)), c_size_t(sizeof(NewerConfig)))
assert fbk.fbk_error_code() == -errno.ENOTSUP and b'update fbkit' in fbk.fbk_error()
kit = fbk.fbk_open_sized(byref(NewerConfig()), c_size_t(sizeof(NewerConfig)))
assert kit and fbk.fbk_close(kit) == 0

kit = fbk.fbk_open_sized(byref(Config(64, 48)), c_size_t(sizeof(Config)))
screen = kit.contents.screen
assert (screen.contents.width, screen.contents.height) == (64, 48)
assert not fbk.fbk_sprite_load(b'none.png', c_void_p(kit.contents.palette)) and fbk.fbk_error_code() == -errno.ENOENT
assert fbk.fbk_frame(kit)
fbk.fbk_put_pixel(screen, 5, 40, 9)
assert screen.contents.pixels[40 * screen.contents.pitch + 5] == 9
fbk.fbk_text_plain_sized(screen, 0, 0, None, c_size_t(0), b'100%s')
lit = [x for x in range(64) for y in range(10) if fbk.fbk_get_pixel(screen, x, y)]
assert min(lit) < 6 and 24 <= max(lit) < 30
assert fbk.fbk_text_measure_plain_sized(None, c_size_t(0), b'100%s').w == 30
assert fbk.fbk_close(kit) == 0
