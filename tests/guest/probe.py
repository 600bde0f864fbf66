"""Driving programs/probe.c, and judging the console after it."""
import re

from machine import GuestTest, wait_until
from pattern import shows_text, wait_for_screen


def is_green(shot):
    return shot.pixel(shot.width // 2, shot.height // 2) & 0xe0e0e0 == 0x00e000


class ProbeTest(GuestTest):
    def setUp(self):
        self.guest.run('chvt 1; for n in 1 2; do printf "\\033[H\\033[2Jtty$n\\n" >/dev/tty$n; done')
        self.forget_log()

    def forget_log(self):
        (self.guest.share / 'probe.log').write_text('')
        (self.guest.share / 'probe.log').chmod(0o666)

    def log(self):
        return (self.guest.share / 'probe.log').read_text()

    def wait_for_log(self, text):
        wait_until(lambda: text in self.log(), lambda: f'{text!r} in:\n{self.log()}')

    def wait_for_vt_text(self, text, vt=1):
        wait_until(lambda: text in self.guest.vt_text(vt), lambda: f'{text!r} in: {self.guest.vt_text(vt).split()}')

    def wait_for_game(self):
        """Returns its process id, once it is on the screen and reads the keyboard."""
        self.wait_for_log('pid')
        wait_for_screen(self.guest, is_green, 'probe')
        before = self.log().count('down 42')
        wait_until(lambda: self.guest.tap('shift') or self.log().count('down 42') > before, 'the game to read keys')
        return int(re.findall(r'pid (\d+)', self.log())[-1])

    def start_shell(self, vt=1):
        shell = self.guest.start(f'env PS1=ready: bash --norc -i >/dev/tty{vt} 2>&1', vt=vt, user='player')
        self.wait_for_vt_text('ready:', vt)
        return shell

    def start_from_shell(self):
        self.forget_log()
        self.guest.type('probe\n')
        return self.wait_for_game()

    def assert_console_is_back(self, vt=1):
        """It shows text, and its shell has heard nothing of the game and hears what is typed now."""
        self.guest.wait_for_text(vt)
        wait_for_screen(self.guest, shows_text, 'console')
        self.guest.run('rm -f typed')
        self.guest.type('touch typed\n')
        wait_until((self.guest.share / 'typed').exists, lambda: f'the shell, in: {self.guest.vt_text(vt).split()}')

    def switch_to(self, vt):
        self.guest.tap('ctrl', 'alt', f'f{vt}')
        wait_until(lambda: self.guest.active_vt() == vt, f'tty{vt}')
