"""Plays Debian's own Allegro, SDL and pygame games through `fbkit run`."""
import array
import time

from machine import BUILD, KEYBOARD, VGA, GuestTest, Setup, wait_until

SOUND = ['-audiodev', 'wav,id=sound,path={share}/heard.wav', '-device', 'intel-hda', '-device', 'hda-output,audiodev=sound']
DEVICES = KEYBOARD + SOUND + ['-device', 'virtio-tablet-pci']
MODULES = ['virtio_input', 'uinput', 'snd-hda-codec-generic', 'snd-hda-intel']
KMS = Setup(devices=VGA + DEVICES, modules=['bochs'] + MODULES)
FRAMEBUFFER = Setup(devices=['-device', 'cirrus-vga'] + DEVICES, modules=['cirrusfb mode_option=640x480-16'] + MODULES)


class ForeignTest(GuestTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        wait_until(lambda: cls.guest.attempt('amixer set Master 0dB unmute')[0] == 0, 'the sound card')

    def heard(self):
        path = self.guest.share / 'heard.wav'
        data = path.read_bytes()[44:] if path.exists() else b''
        return array.array('h', data[:len(data) // 2 * 2])

    def step(self, word):
        """A number of seconds to wait; X,Y to click, in hundredths of the screen; or a key to hold for a moment."""
        if ',' in word:
            self.guest.send(*({'type': 'abs', 'data': {'axis': axis, 'value': int(value) * 327}}
                              for axis, value in zip('xy', word.split(','))))
            for down in True, False:
                time.sleep(0.4)
                self.guest.send({'type': 'btn', 'data': {'down': down, 'button': 'left'}})
        elif word.endswith('s') and word[:-1].isdigit():
            time.sleep(int(word[:-1]))
        else:
            self.guest.hold(*word.split('-'))
            time.sleep(0.2)
            self.guest.release(*word.split('-'))
        time.sleep(0.7)

    def play(self, command, script):
        """Checks that it shows a picture, answers the script, is heard, and gives the console back with no key typed."""
        name = f'run-{command.split()[0]}-{type(self).__name__}'
        (BUILD / 'screenshots').mkdir(exist_ok=True)
        self.guest.run('clear >/dev/tty1')
        start = len(self.heard())
        game = self.guest.start(f'fbkit run {command}', vt=1, user='player', env='FBKIT_AUDIO_LATENCY=100')
        wait_until(lambda: not game.running() or self.guest.vt_state().startswith('graphics'), game.output, 90)
        wait_until(lambda: not game.running() or len(set(self.guest.screenshot().rgb)) > 2, game.output, 90)
        title = self.guest.screenshot()
        for word in script.split():
            self.step(word)
        playing = self.guest.screenshot()
        playing.save(name)
        self.assertTrue(game.running(), game.output())
        self.assertNotEqual(playing.rgb, title.rgb)
        loudest = max(self.heard()[start:], default=0)
        self.guest.tap('ctrl', 'c')
        game.wait()
        self.guest.wait_for_text()
        self.assertEqual(self.guest.vt_text().strip(), '')
        self.assertGreater(loudest, 200, 'it was not heard')
