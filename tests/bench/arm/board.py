"""The games on a 1 GHz arm64 guest in counted time, as on a small board. docs/performance.md has the method.

Usage: board.py GAME...
"""
import contextlib
import shlex
import shutil
import sys

from machine import KEYBOARD, Machine, Setup

FRAMES = 1860

# While the guest waits for a file from the host, counted time races on. So everything runs from memory.
MAKE_ROOT = '''mkdir /run/board && cd /run/board && mkdir -p dev proc sys run/home run/build usr/lib usr/share &&
    cp -a /usr/lib/ld-* /usr/lib/aarch64-linux-gnu usr/lib && cp -a /usr/share/alsa usr/share && cp -a /lib /etc . &&
    cp -a /run/bin /run/share/recordings run && for part in bin lib share bench tests/guest/programs/session; do
        (cd / && cp -a --parents run/build/$part /run/board); done &&
    echo audio:x:29: >etc/group && for folder in dev proc sys; do mount --bind /$folder $folder; done'''


def play(guest, name, command):
    script = (f'FBKIT_FRAMES={FRAMES} session /run/pid 1 0: env LD_PRELOAD=/run/build/bench/frame_watch.so {command} '
              '>/run/output 2>&1; status=$?; cat /run/output; exit $status')
    output = guest.run(f'chroot /run/board /run/bin/sh -c {shlex.quote(script)}')
    print(f'  {name:16} | {output.strip()}', flush=True)


for width, height in (640, 480), (1920, 1080):
    print(f'\nAt {width}x{height}, with sound, on one core that runs an instruction each nanosecond')
    setup = Setup(['-device', f'bochs-display,xres={width},yres={height},vgamem=64M,romfile='] + KEYBOARD,
                  ['bochs', 'virtio_input', 'snd-aloop'], architecture='arm64', counted_time=True)
    with contextlib.closing(Machine(setup)) as machine:
        machine.port.settimeout(None)
        shutil.copytree('tests/unit/games/recordings', machine.share / 'recordings')
        machine.run(MAKE_ROOT)
        for game in sys.argv[1:]:
            option = '' if game == 'clock' else '--quick'
            play(machine, game, f'FBKIT_REPLAY=/run/recordings/{game}.rec fbkit-{game} {option}')
        play(machine, 'a still kiosk', 'FBKIT_LOCKED=1 menu')
        play(machine, '...with no sound', 'FBKIT_LOCKED=1 FBKIT_AUDIO=none menu')
