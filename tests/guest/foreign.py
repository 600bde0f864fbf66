"""Plays Debian's own Allegro, SDL and pygame games through `fbkit run`."""
import array
import os
import re
import time

from machine import BUILD, KEYBOARD, VGA, GuestTest, Setup, wait_until

SLOWNESS = 2  # of an emulated machine
SOUND = ['-audiodev', 'wav,id=sound,path={share}/heard.wav', '-device', 'intel-hda',
         '-device', 'hda-output,audiodev=sound']
DEVICES = KEYBOARD + SOUND + ['-device', 'virtio-tablet-pci']
MODULES = ['virtio_input', 'uinput', 'snd-hda-codec-generic', 'snd-hda-intel']
KMS = Setup(devices=VGA + DEVICES, modules=['bochs'] + MODULES)
FRAMEBUFFER = Setup(devices=['-device', 'cirrus-vga'] + DEVICES, modules=['cirrusfb mode_option=640x480-16'] + MODULES)

# What starts play in each. ForeignTest.step explains the words.
GAMES = {
    'alex4': '3s esc 3s ret 4s ret 3s right alt',
    'atanks': '3s 66,80 3s 50,14 3s 42,39 42,43 66,80 1s>20,40=000080 44,94>20,40!000080 4s spc',
    'ballz': '2s ret 3s ret 2s ret right',
    'excellent-bifurcation': '2s z 4s z z',
    'garden': '3s spc 2s z 2s z 3s z',
    'kball': '3s spc 3s spc 3s ret 3s ret 3s ret 3s',
    'kraptor': '1s>33,1=d3d3c7 1s 4,2 8,6 1s ret +esc -esc 30,67>97,90=7d0000 spc',
    'liquidwar': '12s ret 4s right',
    'open-invaders': 'ret>16,76=d6d3de shift',
    'overgod': '3s spc 2s a 2s a 2s a 2s a 3s a',
    'rafkill': '4s ret 3s ret 3s ret 3s spc',
    'stax': '3s 50,61 2s ret 2s ret 2s spc',
    'wing': '4s 30,16 3s spc',
    'blobwars': '6s spc 3s spc 3s spc 5s spc 3s spc 3s spc 2s 16,11 12,94 5s spc 3s right',
    'bugsquish': '2s spc 4s 50,50',
    'chocolate-doom': '4s ret ret ret 4s ctrl',
    'circuslinux': '2s spc 4s 20,62 3s 50,50 2s',
    'icebreaker': '2s 50,50 3s 50,50 30,30',
    'lbreakouthd': '6s 5,48 3s 8,45 5s 50,50 2s',
    'ltris': '2s 20,56 2s 20,68 22,47 4s left spc down',
    'sopwith': '2s s 2s n 2s x x spc',
    'starfighter': '14s spc 3s spc 3s spc 3s esc 8s spc 3s spc',
    'vectoroids': '2s spc 3s spc spc',
    'funnyboat': '4s ret 3s ret 4s spc',
    'monsterz': '5s n 2s 32,30 7s',
    'pathological': '5s ret 3s ret 3s',
    'whichwayisup': '5s z z z z z z z right z',
    'solarwolf': '6s ret 3s ret 3s ret 3s ret right',
}


class ForeignTest(GuestTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        wait_until(lambda: cls.guest.attempt('amixer set Master 0dB unmute')[0] == 0, 'the sound card')

    def listen(self):
        """Returns a function that tells whether there has been a sound since now."""
        (self.guest.share / 'heard.wav').touch()
        file = self.enterContext(open(self.guest.share / 'heard.wav', 'rb'))
        file.seek(max(file.seek(0, os.SEEK_END) // 2 * 2, 44))

        def is_heard():
            while data := file.read(1 << 16):
                if max(array.array('h', data[:len(data) // 2 * 2]), default=0) > 200:
                    return True
            return False
        return is_heard

    def shows(self, place):
        """Whether 50,25=ff8000 is so, roughly. 50,25!ff8000 is the opposite."""
        x, y, color = re.split('[,=!]', place)
        shot = self.guest.screenshot()
        pixel = shot.pixel(int(x) * shot.width // 100, int(y) * shot.height // 100)
        close = all(abs(a - b) < 24 for a, b in zip(pixel.to_bytes(3, 'big'), bytes.fromhex(color)))
        return close == ('=' in place)

    def step(self, word):
        """3s waits. 50,25 clicks there, in hundredths of the screen. esc presses that key, +esc holds it and -esc
        lets go. esc>50,25=ff8000 repeats a step until that colour shows there."""
        if '>' in word:
            action, place = word.split('>')
            wait_until(lambda: self.shows(place) or self.step(action), word, 240)
        elif ',' in word:
            self.guest.send(*({'type': 'abs', 'data': {'axis': axis, 'value': int(value) * 327}}
                              for axis, value in zip('xy', word.split(','))))
            for down in True, False:
                time.sleep(0.4)
                self.guest.send({'type': 'btn', 'data': {'down': down, 'button': 'left'}})
        elif word[0] in '+-':
            (self.guest.hold if word[0] == '+' else self.guest.release)(word[1:])
        elif word.endswith('s') and word[:-1].isdigit():
            time.sleep(int(word[:-1]) * SLOWNESS)
        else:
            self.guest.hold(word)
            time.sleep(0.3)
            self.guest.release(word)
        time.sleep(0.7)

    def play(self, command, script):
        """Checks that it shows a picture, answers the script, is heard, and gives the console back with no key
        typed."""
        name = f'run-{command.split()[0]}-{type(self).__name__}'
        self.guest.run('clear >/dev/tty1')
        is_heard = self.listen()
        game = self.guest.start(f'fbkit run {command}', vt=1, user='player')
        wait_until(lambda: time.sleep(0.5) or not game.running() or self.guest.vt_state().startswith('graphics') and
                   len(set(self.guest.screenshot().rgb)) > 1, game.output, 180)
        title = self.guest.screenshot()
        try:
            for number, word in enumerate(script.split()):
                self.step(word)
                if os.environ.get('STEPS'):
                    self.guest.screenshot().save(BUILD / 'screenshots' / f'steps-{name}-{number:02}.png')
            wait_until(lambda: is_heard() or self.step(word), 'it to be heard')
            wait_until(lambda: self.guest.screenshot().rgb != title.rgb, 'another picture')
        finally:
            self.guest.screenshot().save(BUILD / 'screenshots' / f'{name}.png')
        self.assertTrue(game.running(), game.output())
        self.guest.tap('ctrl', 'c')
        deadline = time.monotonic() + 3
        wait_until(lambda: not game.running() or time.monotonic() > deadline, 'its answer')
        allowed = ['']
        if self.guest.vt_state().startswith('graphics'):
            self.guest.tap('ctrl', 'c')
            allowed.append('^C')  # it may be closing just now
        game.wait()
        self.guest.wait_for_text()
        self.assertIn(self.guest.vt_text().strip(), allowed)
