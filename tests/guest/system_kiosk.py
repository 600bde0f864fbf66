"""The packages and the kiosk's unit, in a fresh Debian with a read-only root. `make test-system` runs this."""
from kiosk_unit import UnitTest
from machine import DOWNLOADS, KEYBOARD, VGA, Setup

STARTED = '/run/fbkit-kiosk/started'
SAVES = '/var/lib/fbkit-kiosk/fbkit-clock'
GESTURE = 'f9', 'q', 'f9'


class System(UnitTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'], root=DOWNLOADS / 'system', systemd=True)
    unit = 'fbkit-kiosk@fbkit-clock'

    def wait_for_clock(self, after='0'):
        self.wait_for(lambda: self.show('MainPID') not in (after, '0'), 'a new process')
        self.wait_for(lambda: self.show('ActiveState') == 'active', 'it to be ready')
        self.wait_for_picture('kiosk')
        return self.show('MainPID')

    def try_to_reboot(self):
        self.guest.tap('ctrl', 'alt', 'delete')
        self.guest.tap('alt', 'sysrq', 'b')

    def wait_for_pause_after(self, seconds):
        self.wait_for(lambda: int(self.guest.run(f'cut -d" " -f2 {STARTED} || echo 0').split()[-1]) >= seconds,
                      'longer pauses')
        self.wait_for(lambda: self.show('SubState') == 'start-pre', 'the next pause')

    def test_the_kiosk_starts_at_boot_outlives_faults_and_lets_staff_out(self):
        pid = self.wait_for_clock()
        self.assertNotEqual(self.guest.run(f'stat -c %u /proc/{pid}'), '0\n')
        self.guest.tap('ret')
        self.wait_for_picture('kiosk-alarms', lambda shot: shot.pixel(2 * 50, 40 + 2 * 18) == 0xF0C050)
        for signal in 'SEGV', 'KILL', 'TERM', 'STOP':  # only the watchdog mends the last
            self.guest.run(f'kill -{signal} {pid}')
            self.wait_for(lambda old=pid: self.try_to_reboot() or self.show('MainPID') not in (old, '0'), 'a restart')
            self.try_to_reboot()
            pid = self.wait_for_clock(after=pid)
        self.assertEqual(self.journal().count('backtrace:'), 2)
        self.assertIn('page list', self.guest.run(
            f'FBKIT_DISPLAY=memory FBKIT_REPLAY={SAVES}/last.rec.crash1 fbkit-clock --report'))

        self.guest.tap('esc')
        self.guest.tap('ctrl', 'alt', 'delete')
        self.assertEqual(self.wait_for_clock(), pid)
        self.use_menu(GESTURE, 'down', 'down', 'ret')
        self.wait_for_clock(after=pid)
        self.use_menu(GESTURE, 'ret', 'down', 'down', 'right', 'ret')
        self.assert_left()
        self.assertEqual(self.guest.run(f'cat {SAVES}/.config/fbkit/*'), 'FBKIT_VOLUME=90\n')
        for command in 'start', 'restart':
            self.guest.run(f'systemctl {command} {self.unit}')
            self.wait_for_clock()
        self.guest.run(f'systemctl stop {self.unit}')
        self.assert_left()

    def test_the_unit_runs_an_sdl_game(self):
        self.wait_for(lambda: self.show('LoadState') == 'loaded', 'systemd')
        self.guest.run(f'systemctl stop {self.unit}')
        self.unit = 'fbkit-kiosk@sdl_probe'
        self.guest.run(f'systemctl start {self.unit}')
        self.wait_for_picture('kiosk-sdl', lambda shot: shot.pixel(20, 20) == 0xff8000)
        pid = self.show('MainPID')
        self.try_to_reboot()
        self.guest.tap('ctrl', 'c')
        self.guest.tap('x')
        self.wait_for(lambda: 'key X 0' in self.journal(), 'its keys')
        self.guest.run('sleep 21')  # longer than the watchdog waits
        self.assertEqual(self.show('MainPID'), pid)
        self.use_menu(GESTURE, 'down', 'down', 'right', 'ret')
        self.assert_left()

    def test_with_a_bad_setting_it_backs_off_stays_locked_and_says_why(self):
        folder = f'/run/systemd/system/{self.unit}.service.d'
        self.wait_for(lambda: self.show('LoadState') == 'loaded', 'systemd')
        self.guest.run(f'systemctl stop {self.unit}; mkdir -p {folder}\n'
                       f'printf "[Service]\\nEnvironment=FBKIT_ROTATE=45\\n" >{folder}/bad.conf\n'
                       f'systemctl daemon-reload; systemctl start --no-block {self.unit}')
        self.wait_for_pause_after(2)
        self.try_to_reboot()
        self.assertRegex(self.guest.vt_text(7), "fbkit-clock cannot start.*FBKIT_ROTATE is '45'")
        self.assertEqual(self.guest.active_vt(), 7)
        self.wait_for(lambda: [self.guest.tap(key) for key in GESTURE] and self.show('ActiveState') == 'inactive',
                      'staff to get out')
        self.assert_left()

        self.guest.run(f'systemctl start --no-block {self.unit}')
        self.wait_for_pause_after(1)
        self.guest.run(f'systemctl stop {self.unit}')
        self.wait_for(lambda: self.guest.active_vt() == 1 and not self.guest.watchers(), 'tty1')

    def test_the_games_run_and_a_new_one_builds(self):
        self.guest.run('export PATH=/usr/bin FBKIT_DISPLAY=memory FBKIT_FRAMES=30\n'
                       'set -e; cd /run/home\n'
                       'for game in /usr/bin/fbkit $(dpkg -L fbkit-games | grep bin/); do $game; done\n'
                       'TMPDIR=$PWD; export TMPDIR; fbkit new mine; make -C mine run')
