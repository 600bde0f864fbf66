"""The picture of programs/pattern.c, worked out here, and how it must look on a screen."""
import functools

from machine import BUILD, wait_until

WIDTH, HEIGHT = 320, 200


def picture(step):
    colors = [bytes([i, i * 7 & 255, step * 60 & 255 if i == 9 else 255 - i]) if i else bytes(3) for i in range(256)]
    box = range(10 + 37 * step, 40 + 37 * step), range(20 + 11 * step, 50 + 11 * step)
    return [[colors[255 if x in box[0] and y in box[1] else (x + 3 * y + x * y // 64) & 255] for x in range(WIDTH)]
            for y in range(HEIGHT)]


@functools.lru_cache
def on_screen(step, width, height, rotate):
    rows = picture(step)
    for _ in range(rotate // 90):
        rows = list(zip(*reversed(rows)))
    scale = min(width // len(rows[0]), height // len(rows))
    left, top = (width - scale * len(rows[0])) // 2, (height - scale * len(rows)) // 2
    lines = [(bytes(3 * left) + b''.join(pixel * scale for pixel in row)).ljust(3 * width, b'\0') * scale
             for row in rows]
    return (bytes(3 * width * top) + b''.join(lines)).ljust(3 * width * height, b'\0')


def channels(rgb, bits):
    """Only the bits that the screen has."""
    return [rgb[i::3].translate(bytes(value >> (8 - count) for value in range(256))) for i, count in enumerate(bits)]


def shows_pattern(shot, step=0, bits=(8, 8, 8), rotate=0):
    return channels(shot.rgb, bits) == channels(on_screen(step, shot.width, shot.height, rotate), bits)


def wait_for_screen(guest, condition, name, **screen):
    """Leaves the last screenshot in the build folder, to be looked at."""
    try:
        wait_until(lambda: condition(guest.screenshot(**screen)), f'the screen to show {name}', guest.patience)
    finally:
        guest.screenshot(**screen).save(BUILD / 'screenshots' / f'{name}.png')


def wait_for_pattern(guest, name, **looks):
    wait_for_screen(guest, lambda shot: shows_pattern(shot, **looks), name)


def shows_text(shot):
    """Grey on black, as the console writes."""
    return set(shot.rgb) - {0} and all(0xa0 <= value <= 0xb0 for value in set(shot.rgb) - {0})
