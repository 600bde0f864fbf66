"""Devices made through uinput, by programs/gadget.c."""
import shlex

from machine import GuestTest

KEYS = 'KEY_ESC-KEY_COMPOSE LED_NUML-LED_SCROLLL MSC_SCAN'
MOUSE = 'BTN_LEFT REL_X REL_Y'
XBOX = ('id=3:45e:28e:114 BTN_A BTN_B BTN_X BTN_Y BTN_SELECT BTN_START ABS_X-ABS_Y:-32768:32767 '
        'ABS_HAT0X-ABS_HAT0Y:-1:1 FF_RUMBLE')
MULTITOUCH = ('INPUT_PROP_DIRECT ABS_MT_SLOT:0:4 ABS_MT_POSITION_X:0:639 ABS_MT_POSITION_Y:0:479 '
              'ABS_MT_TRACKING_ID:0:65535')


class Gadget:
    def __init__(self, guest, name, words, *commands):
        self.guest, self.name, self.sent = guest, name, len(commands)
        self.job = guest.start(shlex.join(['gadget', name, words, *commands]))
        self.job.wait_for('ready')

    def send(self, *commands):
        self.guest.run(f'printf "%s\\n" {shlex.join(commands)} >{shlex.quote("/run/" + self.name)}')
        self.sent += len(commands)
        self.job.wait_for('done', self.sent)

    def tap(self, key):
        self.send(f'{key}=1, {key}=0')

    def touch(self, x, y):
        """For MULTITOUCH, in the pixels of a 320×200 picture."""
        self.send(f'ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X={2 * x} ABS_MT_POSITION_Y={40 + 2 * y},'
                  ' ABS_MT_TRACKING_ID=-1')

    def unplug(self):
        self.job.signal('TERM')
        self.job.wait()


class GadgetTest(GuestTest):
    def gadget(self, *arguments):
        return Gadget(self.guest, *arguments)

    def game(self, env=''):
        game = self.guest.start('input_log', vt=1, user='player', env=env)
        game.wait_for('ready')
        return game
