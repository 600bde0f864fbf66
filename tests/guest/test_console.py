"""The console is never lost."""
from machine import KEYBOARD, VGA, Setup, wait_until
from pattern import shows_text, wait_for_screen
from probe import ProbeTest, is_green

BOCHS = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])


class Endings:
    """From a plain user's shell on a VT."""

    def test_every_ending_gives_the_console_back(self):
        self.start_shell()
        endings = {
            'Esc': lambda pid: self.guest.tap('esc'),
            'Ctrl+C': lambda pid: self.guest.tap('ctrl', 'c'),
            'a crash': lambda pid: self.guest.tap('s'),
            'a return from main': lambda pid: self.guest.tap('r'),
            'SIGTERM': lambda pid: self.guest.run(f'kill -TERM {pid}'),
            'SIGKILL of the group': lambda pid: self.guest.run(f'kill -KILL -{pid}'),
        }
        for name, end in endings.items():
            with self.subTest(name):
                pid = self.start_from_shell()
                self.guest.type('xyz')
                self.wait_for_log('up 44')
                end(pid)
                self.assert_console_is_back()
                self.assertEqual('closing' in self.log(), name in ('Esc', 'Ctrl+C', 'SIGTERM'))
        self.assertIn('a parting message', self.guest.vt_text())
        self.assertNotIn('xyz', self.guest.vt_text())

    def test_switching_away_and_back(self):
        self.start_shell()
        self.start_shell(2)
        self.start_from_shell()
        self.guest.hold('a')
        self.wait_for_log('down 30')
        self.switch_to(2)
        self.guest.release('a')
        self.wait_for_log('up 30')
        self.assert_console_is_back(2)
        self.switch_to(1)
        self.wait_for_game()
        self.assertNotIn('down 20', self.log())
        self.guest.tap('esc')
        self.assert_console_is_back()

    def test_a_stopped_game_lets_go_and_takes_it_again(self):
        self.start_shell()
        pid = self.start_from_shell()
        for stop in lambda: self.guest.run(f'kill -STOP {pid}'), lambda: self.guest.tap('ctrl', 'z'):
            stop()
            self.assert_console_is_back()
            self.guest.type('fg\n')
            self.wait_for_game()
            self.assertNotIn('down 20', self.log())
        self.guest.tap('esc')
        self.assert_console_is_back()


class OnKms(Endings, ProbeTest):
    setup = BOCHS


class OnFbdev(Endings, ProbeTest):
    setup = Setup(devices=['-device', 'cirrus-vga'] + KEYBOARD,
                  modules=['cirrusfb mode_option=640x480', 'virtio_input'])


class Keys(ProbeTest):
    setup = BOCHS

    def test_six_keys_at_once(self):
        self.guest.start('probe', vt=1, user='player')
        self.wait_for_game()
        self.wait_for_log('up 42')
        self.guest.hold('q', 'w', 'e', 'a', 'd', 'spc')
        self.wait_for_log('(6 held)')
        self.guest.release('q', 'w', 'e', 'a', 'd', 'spc')
        self.wait_for_log('up 57')

    def test_a_game_can_keep_escape(self):
        game = self.guest.start('probe keep', vt=1, user='player')
        self.wait_for_game()
        self.guest.tap('esc')
        self.guest.tap('x')
        self.wait_for_log('up 45')
        self.assertIn('down 1 ', self.log())
        self.guest.tap('ctrl', 'c')
        self.assertEqual(game.wait(), 0)

    def test_a_game_that_hangs_can_be_left_and_ended(self):
        self.start_shell()
        self.start_from_shell()
        self.guest.tap('h')
        self.wait_for_log('down 35')
        self.switch_to(2)
        wait_for_screen(self.guest, shows_text, 'beside-a-hung-game')
        self.switch_to(1)
        wait_for_screen(self.guest, is_green, 'a-hung-game')
        wait_until(lambda: self.guest.tap('ctrl', 'c') or self.guest.vt_state().startswith('text'), 'the end')
        self.assert_console_is_back()

    def test_sigterm_ends_a_game_that_hangs(self):
        game = self.guest.start('probe', vt=1, user='player')
        self.wait_for_game()
        self.guest.tap('h')
        self.wait_for_log('down 35')
        game.signal('TERM')
        self.assertEqual(game.wait(), 128 + 15)
        self.guest.wait_for_text()

    def test_killing_a_session_leader_or_the_watcher(self):
        for kills_watcher in False, True:
            self.forget_log()
            game = self.guest.start('probe', vt=1, user='player')
            pid = self.wait_for_game()
            self.guest.run(f'kill -KILL {self.guest.watchers()[0] if kills_watcher else pid}')
            game.wait()
            self.guest.wait_for_text()
            wait_for_screen(self.guest, shows_text, 'after-a-kill')


class Rights(ProbeTest):
    setup = BOCHS

    def test_under_sudo_from_ssh(self):
        self.start_shell()
        game = self.guest.start('script -qec probe /dev/null')
        pid = self.wait_for_game()
        self.assertEqual(self.guest.vt_state(), 'graphics process unicode')
        self.guest.type('xyz')
        self.switch_to(2)
        self.switch_to(1)
        self.wait_for_game()
        self.guest.run(f'kill -KILL {pid}')
        game.wait()
        self.assert_console_is_back()

    def test_a_plain_user_from_ssh_grabs_and_lets_go(self):
        self.start_shell()
        self.start_shell(2)
        self.guest.run('chown root /dev/tty1 /dev/tty2')
        game = self.guest.start('probe', user='player')
        self.wait_for_game()
        self.assertIn('Without rights to the VT', self.log())
        self.guest.type('xyz')
        self.guest.run('chvt 2')
        self.assert_console_is_back(2)
        self.guest.run('chvt 1')
        self.wait_for_game()
        self.assertNotIn('down 20', self.log())
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)
        self.assert_console_is_back()

    def test_a_missing_group_is_named_and_nothing_is_touched(self):
        for groups, device, missing in (['input'], '/dev/fb0', 'video'), (['video'], '/dev/input/event', 'input'):
            game = self.guest.start('probe', vt=1, user='player', groups=groups)
            self.assertEqual(game.wait(), 1)
            self.assertIn(device, game.output())
            self.assertIn(f'usermod -aG {missing}', game.output())
            self.assertEqual(self.guest.vt_state(), 'text auto unicode')
            self.assertTrue(shows_text(self.guest.screenshot()))

    def test_beside_a_desktop_the_terminal_is_used(self):
        self.guest.start('probe', vt=1)
        self.wait_for_game()
        for user in 'root', 'player':
            self.forget_log()
            other = self.guest.start('script -qec probe /dev/null', user=user, env='TERM=xterm FBKIT_FRAMES=2')
            self.assertEqual(other.wait(), 0)
            self.assertIn('on terminal', self.log())
            for display in 'auto', '/dev/fb0', '/dev/dri/card0':
                other = self.guest.start('probe', user=user, env=f'FBKIT_DISPLAY={display}')
                self.assertEqual(other.wait(), 1)
                self.assertIn('a desktop or another game', other.output())
        self.assertTrue(is_green(self.guest.screenshot()))
