"""Takes the input lab's pictures for the docs, which need devices to show. `make lab-pictures` runs it."""
import shutil
import time
from pathlib import Path

from gadgets import KEYS, MOUSE, XBOX, GadgetTest
from machine import VGA, Setup

PICTURES = Path(__file__).resolve().parents[2] / 'docs' / 'pictures'


class Pictures(GadgetTest):
    setup = Setup(devices=VGA, modules=['bochs', 'uinput'])

    def shoot(self, name, act):
        tool = self.guest.start(f'fbkit {name}', vt=1, user='player', env=f'FBKIT_SHOT={name}.png')
        self.guest.wait_for_graphics()
        time.sleep(1)
        act()
        time.sleep(0.3)
        tool.signal('TERM')
        self.assertEqual(tool.wait(), 0, tool.output())
        shutil.copyfile(self.guest.share / f'{name}.png', PICTURES / f'fbkit-{name}.png')

    def test_keys_and_latency(self):
        mouse, keyboard = self.gadget('mouse', MOUSE), self.gadget('keyboard', KEYS)

        def stream():
            keyboard.send('sparse 125 80')
            mouse.send('stream 125 400')

        def press():
            keyboard.send('KEY_W=1, KEY_D=1, KEY_SPACE=1, KEY_LEFTSHIFT=1, KEY_UP=1')
            pad.send('BTN_A=1 ABS_X=30000 ABS_HAT0Y=-1')

        self.shoot('latency', stream)
        pad = self.gadget('pad', XBOX)
        self.shoot('keys', press)
