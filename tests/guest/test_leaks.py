"""No key of a game's reaches the shell, and a locked machine never lets go of its keyboards."""
import time

from gadgets import KEYS, MOUSE, Gadget
from machine import KEYBOARD, VGA, Setup, wait_until
from pattern import shows_text, wait_for_screen
from probe import ProbeTest, is_green
from test_launcher import shows_menu

CONNECTOR = '/sys/class/drm/card0-Virtual-1/status'


class LeakTest(ProbeTest):
    def prompt(self, vt=1):
        """What stands after the shell's last prompt."""
        return self.guest.vt_text(vt).rpartition('ready:')[2].strip()


class HeldKeys(LeakTest):
    """The kernel repeats a virtio keyboard's keys, as it does a USB keyboard's."""
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input', 'uinput'],
                  append='rcupdate.rcu_expedited=1')

    def assert_silent_while_held(self, keys, vt=1):
        self.guest.wait_for_text(vt)
        time.sleep(0.6)
        self.guest.release(*keys)
        self.assertEqual(self.prompt(vt), '')
        self.assert_console_is_back(vt)

    def test_a_key_that_is_down_at_the_end_does_not_repeat_into_the_shell(self):
        self.start_shell()
        endings = {'Ctrl+C': (['ctrl', 'c'], None), 'a crash': (['s'], None), 'a return from main': (['r'], None),
                   'SIGKILL': (['up'], 'KILL'), 'SIGSTOP': (['x'], 'STOP'), 'Ctrl+Z': (['ctrl', 'z'], None)}
        for name, (keys, signal) in endings.items():
            with self.subTest(name):
                pid = self.start_from_shell()
                self.guest.hold(*keys)
                if signal:
                    self.guest.run(f'kill -{signal} {pid}')
                self.assert_silent_while_held(keys)
            self.guest.attempt(f'kill -KILL {pid}')
            wait_until(lambda: not self.guest.watchers(), 'the watcher to end')

    def test_nor_into_the_next_vt(self):
        self.start_shell(2)
        self.guest.start('probe', vt=1, user='player')
        self.wait_for_game()
        self.guest.hold('ctrl', 'alt', 'f2')
        wait_until(lambda: self.guest.active_vt() == 2, 'tty2')
        self.assert_silent_while_held(['ctrl', 'alt', 'f2'], 2)

    def test_a_keyboard_that_repeats_by_itself_and_a_key_that_sticks(self):
        self.start_shell()
        keyboard = Gadget(self.guest, 'keys', KEYS)
        self.start_from_shell()
        keyboard.send('KEY_S=1')
        self.guest.wait_for_text()
        keyboard.send('KEY_S=2', 'KEY_S=1', 'KEY_S=2')
        keyboard.send('KEY_A=1')
        wait_until(self.prompt, 'the new key')
        keyboard.send('KEY_A=0, KEY_B=1, KEY_B=0')
        wait_until(lambda: self.prompt() == 'ab', self.prompt)

    def test_the_next_game_gets_a_keyboard_whose_key_was_still_down(self):
        first = self.guest.start('probe', vt=1, user='player')
        self.wait_for_game()
        self.guest.hold('esc')
        first.wait()
        self.forget_log()
        self.guest.start('probe', vt=1, user='player')
        self.wait_for_log('pid')
        time.sleep(2.5)  # longer than it would wait for another program's grab
        self.guest.release('esc')
        self.wait_for_game()

    def test_a_forked_child_leaves_the_game_its_console(self):
        self.start_shell()
        self.guest.run('chown root /dev/tty1')
        game = self.guest.start('probe', user='player')  # without rights to the VT, only the grab protects the shell
        self.wait_for_game()
        self.guest.tap('f')
        self.wait_for_log('children: 1 exited, 1 killed')
        self.guest.type('xyz')
        self.wait_for_log('up 44')
        self.assertEqual(self.prompt(), '')
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)

    def test_a_kill_by_path_or_name_spares_the_watcher(self):
        for finder in 'pidof $(command -v probe)', 'busybox pidof probe':
            self.forget_log()
            self.guest.start('probe', vt=1, user='player')
            pid = self.wait_for_game()
            self.assertEqual(self.guest.run(finder).split(), [str(pid)])
            self.guest.run(f'kill -KILL $({finder})')
            self.guest.wait_for_text()
            wait_for_screen(self.guest, shows_text, 'after-pidof')

    def test_the_next_game_shows_even_if_the_watcher_was_killed_too(self):
        for vt in 1, 0:
            self.guest.start('probe', vt=1, user='player')
            pid = self.wait_for_game()
            self.guest.run(f'kill -STOP {self.guest.watchers()[0]}; kill -KILL {pid} {self.guest.watchers()[0]}')
            self.forget_log()
            self.assertEqual(self.guest.vt_state(), 'graphics process unicode')
            game = self.guest.start('probe', vt=vt)
            self.wait_for_game()
            self.guest.tap('esc')
            self.assertEqual(game.wait(), 0)
            self.guest.wait_for_text()
            self.forget_log()

    def test_a_keyboard_beyond_the_last_device_number(self):
        self.start_shell()
        Gadget(self.guest, 'mouse', MOUSE, 'copies 64')
        keyboard = Gadget(self.guest, 'last', KEYS)
        self.guest.run('chown root /dev/tty1')
        node = keyboard.job.output().split()[-1]
        wait_until(lambda: 'input' in self.guest.run(f'stat -c %G {node}'), 'mdev')
        game = self.guest.start('probe', user='player')
        self.wait_for_game()
        keyboard.send('KEY_X=1, KEY_X=0')
        self.wait_for_log('up 45')
        self.assertEqual(self.prompt(), '')
        keyboard.send('KEY_ESC=1, KEY_ESC=0')
        self.assertEqual(game.wait(), 0)


class Locked(LeakTest):
    """A key that got through would be heard by `listener`, or would reboot the guest."""
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input', 'uinput'], append='sysrq_always_enabled')

    def listen(self):
        listener = self.guest.start('fbkit keys --no-display --show-keys')
        listener.wait_for('Virtio Keyboard')
        return listener

    def try_to_leave(self):
        for keys in ['ctrl', 'c'], ['ctrl', 'alt', 'delete'], ['alt', 'sysrq', 'b'], ['ctrl', 'alt', 'f2']:
            self.guest.tap(*keys)

    def assert_nothing_got_through(self, listener):
        self.assertNotIn(' down', listener.output())
        self.assertEqual(self.guest.active_vt(), 1)

    def assert_keyboard_is_free(self, listener):
        wait_until(lambda: self.guest.tap('shift') or 'LEFTSHIFT' in listener.output(), 'the keyboard to be free')

    def test_between_the_launcher_and_its_games(self):
        self.guest.run('mkdir -p ~/.local/share/fbkit/games; ln -sf $(command -v probe) ~/.local/share/fbkit/games')
        listener = self.listen()
        launcher = self.guest.start('fbkit', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_LOCKED=1')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        self.guest.tap('left')
        for ending in 'esc', 's':
            self.guest.tap('ret')
            wait_until(lambda: self.try_to_leave() or is_green(self.guest.screenshot()), 'the game')
            self.wait_for_game()
            self.guest.tap(ending)
            wait_until(lambda: self.try_to_leave() or shows_menu(self.guest.screenshot()), 'the menu')
            self.forget_log()
        self.assert_nothing_got_through(listener)
        launcher.signal('KILL')
        self.assert_keyboard_is_free(listener)

    def test_while_it_waits_for_a_screen(self):
        listener = self.listen()
        self.guest.run(f'echo off >{CONNECTOR}')
        self.addCleanup(self.guest.run, f'echo detect >{CONNECTOR}')
        game = self.guest.start('probe', vt=1, user='player', env='FBKIT_LOCKED=1')
        self.guest.run(f'until grep -q nanosleep /proc/{game.pid}/wchan; do sleep 0.1; done')
        self.try_to_leave()
        self.guest.run(f'echo detect >{CONNECTOR}')
        self.wait_for_game()
        self.assert_nothing_got_through(listener)
        game.signal('TERM')
        self.assert_keyboard_is_free(listener)

    def test_while_a_service_restarts(self):
        self.assertIn('only a systemd service', self.guest.attempt('fbkit lock')[1])
        listener = self.listen()
        self.guest.run('mkdir -m 777 /run/lock-test')
        lock = self.guest.start('fbkit lock', user='player',
                                env='RUNTIME_DIRECTORY=/run/lock-test NOTIFY_SOCKET=/run/lock-test/nobody')
        self.guest.run(f'until grep -q poll /proc/{lock.pid}/wchan; do sleep 0.1; done')
        late = Gadget(self.guest, 'late', KEYS)
        for _ in range(2):
            self.try_to_leave()
            self.forget_log()
            game = self.guest.start('probe', vt=1, user='player',
                                    env='FBKIT_LOCKED=1 FBKIT_LOCK_SOCKET=/run/lock-test/socket')
            self.wait_for_game()
            late.send('KEY_S=1, KEY_S=0')
            game.wait()
            late.send('KEY_A=1, KEY_A=0')
        self.assert_nothing_got_through(listener)
        lock.signal('TERM')
        self.assert_keyboard_is_free(listener)
