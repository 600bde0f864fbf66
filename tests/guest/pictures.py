"""Takes the input lab's pictures for the docs, which need devices to show. `make lab-pictures` runs it."""
import random
import shutil
import time
from pathlib import Path

from gadgets import KEYS, MOUSE, XBOX, GadgetTest
from machine import VGA, Setup
from test_latency import LINES, LabTest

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

    def test_keys(self):
        keyboard = self.gadget('keyboard', KEYS)

        def press():
            keyboard.send('KEY_W=1, KEY_D=1, KEY_SPACE=1, KEY_LEFTSHIFT=1, KEY_UP=1')
            pad.send('BTN_A=1 ABS_X=30000 ABS_HAT0Y=-1')

        pad = self.gadget('pad', XBOX)
        self.shoot('keys', press)


class Latency(LabTest):
    def test_latency(self):
        dice = random.Random(1)
        moves = [(8000 * poll + dice.randrange(200), 'REL_X=1') for poll in range(900) if dice.random() > 0.2]
        sources = [self.player('Simulated mouse', MOUSE, moves), f'controller {LINES}/sim_gpio0/value 3000 10']
        self.measure('--press GPIO17 --presses 50', sources, 'FBKIT_SHOT=latency.png')
        shutil.copyfile(self.guest.share / 'latency.png', PICTURES / 'fbkit-latency.png')
