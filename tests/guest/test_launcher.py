"""The launcher, with the probe as the user's own game."""
from machine import KEYBOARD, VGA, Setup
from pattern import wait_for_screen
from probe import ProbeTest


def shows_menu(shot):
    return shot.pixel(2, 40) in (0x040414, 0x000000) and shot.pixel(2, 40 + 2 * 141) == 0x482060


class Launcher(ProbeTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

    def test_it_comes_back_after_an_end_and_after_a_crash(self):
        self.guest.run('mkdir -p ~/.local/share/fbkit/games; ln -s $(command -v probe) ~/.local/share/fbkit/games')
        launcher = self.guest.start('fbkit', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_SHOT=menu.png')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        for _ in range(5):  # back past the four tools
            self.guest.tap('left')
            before = self.guest.screenshot()
            wait_for_screen(self.guest, lambda shot: shot != before, 'launcher')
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
