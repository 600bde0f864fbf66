"""On an arm64 kernel, with the NEON kernels. `make test-cross` runs this."""
from machine import KEYBOARD, GuestTest, Setup
from pattern import shows_text, wait_for_pattern, wait_for_screen


class Arm64(GuestTest):
    setup = Setup(devices=['-device', 'virtio-gpu-pci,xres=640,yres=480'] + KEYBOARD,
                  modules=['virtio-gpu', 'virtio_input'], architecture='arm64')

    def test_every_pixel_is_right(self):
        self.guest.run('echo console >/dev/tty1')
        game = self.guest.start('pattern', vt=1, user='player')
        wait_for_pattern(self.guest, 'arm64')
        game.signal('KILL')
        wait_for_screen(self.guest, shows_text, 'arm64-after')
