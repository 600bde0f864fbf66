"""The README's game, as it stands there."""
import re
import subprocess
import wave
from pathlib import Path

from machine import BUILD, KEYBOARD, VGA, GuestTest, Setup, wait_until
from screenshot import Screenshot


class Readme(GuestTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

    def ship_column(self):
        return self.guest.screenshot().row(40 + 2 * 170).find(b'\x12\xc0\x34') // 3

    def test_the_ship_flies_and_fires(self):
        share = self.guest.share
        (share / 'hello.c').write_text(re.search(r'```c\n(.*?)```', Path('README.md').read_text(), re.S)[1])
        subprocess.run(['cc', '-Iinclude', share / 'hello.c', '-o', share / 'hello', f'-L{BUILD}/lib', '-lfbkit',
                        '-Wl,-rpath,/run/build/lib'], check=True)
        Screenshot(200, 8, b'\x12\xc0\x34' * 1600).save(share / 'ship.png')
        with wave.open(str(share / 'zap.wav'), 'wb') as zap:
            zap.setparams((1, 2, 48000, 0, 'NONE', ''))
            zap.writeframes(b'\x00\x20' * 4800)
        game = self.guest.start('./hello', vt=1, user='player', env='FBKIT_AUDIO=/run/share/heard.wav')
        wait_until(lambda: self.ship_column() == 2 * 150, 'the ship')
        wait_until(lambda: self.guest.tap('right') or self.ship_column() > 2 * 150, 'the ship to move')
        self.guest.tap('spc')
        wait_until(lambda: any((share / 'heard.wav').read_bytes()[1000:]), 'the shot')
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)
