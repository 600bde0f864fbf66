"""A game's package from a fresh Debian, on an arm64 machine under systemd. `make test-system` runs this."""
import shutil

from machine import DOWNLOADS, KEYBOARD, GuestTest, Setup, wait_until
from pattern import wait_for_screen

UNIT = 'fbkit-kiosk@rocket'
DPKG = 'PATH=/usr/bin:/usr/sbin /usr/bin/dpkg'  # not busybox's


class Shipping(GuestTest):
    setup = Setup(devices=['-device', 'virtio-gpu-pci,xres=640,yres=400'] + KEYBOARD, architecture='arm64',
                  modules=['virtio-gpu', 'virtio_input', 'overlay'], append='with-systemd writable-root',
                  root=DOWNLOADS / 'system-arm64')

    def install(self, version, start):
        self.guest.port.settimeout(600)
        self.guest.run(f'{DPKG} -i {version}/{"" if start == 1 else "fbkit-game-"}*.deb')
        self.assertEqual(self.guest.run("dpkg-query -W -f '${Version}' fbkit-game-rocket 2>/dev/null"), version)
        self.wait_for_start(start)

    def journal(self):
        return self.guest.attempt(f'journalctl -u {UNIT} -u fbkit-lock')[1]

    def wait_for_start(self, number):
        wait_until(lambda: f'start number {number}' in self.journal(), self.journal, 200)
        wait_for_screen(self.guest, lambda shot: len(set(shot.rgb)) > 8 and self.guest.active_vt() == 7, 'shipped')

    def test_it_installs_upgrades_downgrades_and_goes(self):
        for version in '1.0', '2.0':
            shutil.copytree(DOWNLOADS / 'system/srv' / version, self.guest.share / version)
        wait_until(lambda: self.guest.attempt('systemctl is-active multi-user.target')[0] == 0, 'the boot', 400)
        self.install('1.0', 1)
        self.install('2.0', 2)
        self.install('1.0', 3)

        for key in 'esc', 'f10', 'q', 'f10':
            self.guest.tap(key)
        wait_until(lambda: self.guest.active_vt() == 1, 'the exit that kiosk.conf gives')
        self.guest.run('systemctl --no-block start multi-user.target')  # as at a boot
        self.wait_for_start(4)

        self.guest.run(f'{DPKG} -r fbkit-game-rocket')
        wait_until(lambda: self.guest.active_vt() == 1, 'tty1')
        self.assertEqual(self.guest.attempt(f'systemctl is-enabled {UNIT}')[1], 'disabled\n')
