"""The packages and the kiosk's unit, in a fresh Debian with a read-only root. `make test-system` runs this."""
import time

from machine import DOWNLOADS, KEYBOARD, VGA, GuestTest, Setup, wait_until
from pattern import shows_text, wait_for_screen
from test_service import work_menu

UNIT = 'fbkit-kiosk@fbkit-clock'
STARTED = '/run/fbkit-kiosk/started'


class System(GuestTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'], append='with-systemd',
                  root=DOWNLOADS / 'system')

    def show(self, name):
        return self.guest.attempt(f'systemctl show --value -p {name} {UNIT}')[1].strip()

    def wait_for_state(self, state):
        wait_until(lambda: self.show('ActiveState') == state,
                   lambda: f'{state}:\n{self.guest.attempt(f"journalctl -u {UNIT}")[1]}', 200)

    def wait_for_clock(self, after='0'):
        wait_until(lambda: self.show('MainPID') not in (after, '0'), 'a new process', 200)
        self.wait_for_state('active')
        wait_for_screen(self.guest, lambda shot: len(set(shot.rgb)) > 8, 'kiosk')
        self.assertEqual(self.guest.active_vt(), 7)
        return self.show('MainPID')

    def try_to_reboot(self):
        self.guest.tap('ctrl', 'alt', 'delete')
        self.guest.tap('alt', 'sysrq', 'b')

    def use_menu(self, *keys):
        for key in 'f9', 'q', 'f9':
            self.guest.tap(key)
        wait_until(lambda: self.show('SubState') == 'condition', 'the service menu')
        work_menu(self.guest, keys)

    def wait_for_pause_after(self, seconds):
        wait_until(lambda: time.sleep(0.5) or int(self.guest.run(f'cut -d" " -f2 {STARTED} || echo 0').split()[-1])
                   >= seconds, lambda: f'pauses:\n{self.guest.attempt(f"journalctl -n 40 -u {UNIT}")[1]}', 100)
        wait_until(lambda: self.show('SubState') == 'start-pre', 'the next pause', 100)

    def assert_left(self):
        self.wait_for_state('inactive')
        wait_until(lambda: not self.guest.watchers(), 'the keyboard lock to end')
        wait_until(lambda: self.guest.active_vt() == 1, 'tty1')
        wait_for_screen(self.guest, shows_text, 'kiosk-left')

    def test_the_kiosk_starts_at_boot_outlives_faults_and_lets_staff_out(self):
        pid = self.wait_for_clock()
        self.assertNotEqual(self.guest.run(f'stat -c %u /proc/{pid}'), '0\n')
        for signal in 'KILL', 'TERM', 'STOP':  # only the watchdog mends the last
            self.guest.run(f'kill -{signal} {pid}')
            wait_until(lambda old=pid: self.try_to_reboot() or self.show('MainPID') not in (old, '0'), 'a restart', 200)
            self.try_to_reboot()
            pid = self.wait_for_clock(after=pid)
        self.assertIn('backtrace:', self.guest.run(f'journalctl -u {UNIT}'))
        self.guest.tap('esc')
        self.guest.tap('ctrl', 'alt', 'delete')
        self.assertEqual(self.wait_for_clock(), pid)
        self.use_menu('down', 'down', 'ret')
        self.wait_for_clock(after=pid)
        self.use_menu('ret', 'down', 'down', 'right', 'ret')
        self.assert_left()
        self.assertEqual(self.guest.run('cat /var/lib/fbkit-kiosk/fbkit-clock/.config/fbkit/*'), 'FBKIT_VOLUME=90\n')
        for command in 'start', 'restart':
            self.guest.run(f'systemctl {command} {UNIT}')
            self.wait_for_clock()
        self.guest.run(f'systemctl stop {UNIT}')
        self.assert_left()

    def test_with_a_bad_setting_it_backs_off_stays_locked_and_says_why(self):
        folder = f'/run/systemd/system/{UNIT}.service.d'
        wait_until(lambda: self.show('LoadState') == 'loaded', 'systemd', 200)
        self.guest.run(f'systemctl stop {UNIT}; mkdir -p {folder}\n'
                       f'printf "[Service]\\nEnvironment=FBKIT_ROTATE=45\\n" >{folder}/bad.conf\n'
                       f'systemctl daemon-reload; systemctl start --no-block {UNIT}')
        self.wait_for_pause_after(2)
        self.try_to_reboot()
        self.assertRegex(self.guest.vt_text(7), "fbkit-clock cannot start.*FBKIT_ROTATE is '45'")
        self.assertEqual(self.guest.active_vt(), 7)
        wait_until(lambda: [self.guest.tap(key) for key in ('f9', 'q', 'f9')]
                   and self.show('ActiveState') == 'inactive', 'staff to get out', 200)
        self.assert_left()

        self.guest.run(f'systemctl start --no-block {UNIT}')
        self.wait_for_pause_after(1)
        self.guest.run(f'systemctl stop {UNIT}')
        wait_until(lambda: self.guest.active_vt() == 1 and not self.guest.watchers(), 'tty1')

    def test_the_games_run_and_a_new_one_builds(self):
        self.guest.run('export PATH=/usr/bin FBKIT_DISPLAY=memory FBKIT_FRAMES=30; set -e; cd /run/home\n'
                       'for game in /usr/bin/fbkit $(dpkg -L fbkit-games | grep bin/); do $game; done\n'
                       'TMPDIR=$PWD; export TMPDIR; fbkit new mine; make -C mine run')
