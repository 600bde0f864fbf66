"""A game's package from a fresh Debian, on an arm64 machine under systemd. `make test-system` runs this."""
import shutil

from kiosk_unit import UnitTest
from machine import DOWNLOADS, KEYBOARD, Setup

DPKG = 'PATH=/usr/bin:/usr/sbin /usr/bin/dpkg'  # not busybox's


class Shipping(UnitTest):
    setup = Setup(devices=['-device', 'virtio-gpu-pci,xres=640,yres=480'] + KEYBOARD, architecture='arm64',
                  modules=['virtio-gpu', 'virtio_input', 'overlay'], append='writable-root',
                  root=DOWNLOADS / 'system-arm64', systemd=True)
    unit = 'fbkit-kiosk@rocket'

    def install(self, version, start):
        self.guest.run(f'{DPKG} -i {version}/{"" if start == 1 else "fbkit-game-"}*.deb')
        self.assertEqual(self.guest.run("dpkg-query -W -f '${Version}' fbkit-game-rocket 2>/dev/null"), version)
        self.wait_for_start(start)

    def wait_for_start(self, number):
        self.wait_for(lambda: f'start number {number}' in self.journal(), 'the game')
        self.wait_for_picture('shipped')

    def test_it_installs_upgrades_downgrades_and_goes(self):
        for version in '1.0', '2.0':
            shutil.copytree(DOWNLOADS / 'system/srv' / version, self.guest.share / version)
        self.wait_for(lambda: self.guest.attempt('systemctl is-active multi-user.target')[0] == 0, 'the boot')
        self.install('1.0', 1)
        self.install('2.0', 2)
        self.install('1.0', 3)
        self.assertNotIn('Watchdog', self.journal())

        self.use_menu(['esc', 'f10', 'q', 'f10'], 'down', 'down', 'right', 'ret')  # as kiosk.conf has it
        self.wait_for(lambda: self.show('ActiveState') == 'inactive' and self.guest.active_vt() == 1, 'tty1')
        self.guest.run('systemctl --no-block start multi-user.target')  # as at a boot
        self.wait_for_start(4)

        self.guest.run(f'{DPKG} -r fbkit-game-rocket')
        self.wait_for(lambda: self.guest.active_vt() == 1, 'tty1')
        self.assertEqual(self.guest.attempt(f'systemctl is-enabled {self.unit}')[1], 'disabled\n')
