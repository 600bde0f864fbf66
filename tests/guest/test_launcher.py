"""The launcher, with the probe as the user's own game."""
import time

from machine import KEYBOARD, VGA, Setup
from pattern import wait_for_screen
from probe import ProbeTest


def shows_menu(shot):
    return shot.pixel(2, 40) in (0x040414, 0x000000) and shot.pixel(2, 40 + 2 * 141) == 0x482060


class Launcher(ProbeTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

    def setUp(self):
        super().setUp()
        self.guest.run('mkdir -p ~/.local/share/fbkit/games; ln -sf $(command -v probe) ~/.local/share/fbkit/games')

    def go_left(self, places):
        for _ in range(places):
            self.guest.tap('left')
            time.sleep(0.2)

    def test_it_comes_back_after_an_end_and_after_a_crash(self):
        launcher = self.guest.start('fbkit', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_SHOT=menu.png')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        self.go_left(5)  # past the four tools
        for ending in 'esc', 's':
            self.forget_log()
            self.guest.tap('ret')
            pid = self.wait_for_game()
            self.assertNotIn('FBKIT_SHOT', self.guest.run(f'cat /proc/{pid}/environ'))
            self.guest.tap(ending)
            wait_for_screen(self.guest, shows_menu, 'launcher-again')
        self.guest.tap('esc')
        self.assertEqual(launcher.wait(), 0)
        self.guest.wait_for_text()

    def test_locked_it_lists_no_tools_and_visitors_only_come_back_to_it(self):
        launcher = self.guest.start('fbkit', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_LOCKED=1')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        self.go_left(1)
        self.guest.tap('ret')
        self.wait_for_game()
        for keys in ['ctrl', 'c'], ['ctrl', 'alt', 'f2'], ['x']:
            self.guest.tap(*keys)
        self.wait_for_log('up 45')
        self.guest.tap('esc')
        wait_for_screen(self.guest, shows_menu, 'launcher-again')
        self.guest.tap('esc')
        self.go_left(1)
        self.assertTrue(launcher.running() and self.guest.active_vt() == 1)
