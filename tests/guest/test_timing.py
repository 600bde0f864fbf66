"""Frames against a real kernel's vertical blank, which vkms supplies."""
from machine import GuestTest, Setup


class Lag(GuestTest):
    setup = Setup(devices=[], modules=['vkms', 'uinput'], append='video=Virtual-1:640x480@60', counted_time=True)

    def test_the_blank_is_found(self):
        self.assertIn('kms /dev/dri/card0 640x480x32 pages=3 vblank=1', self.guest.run('FBKIT_FRAMES=5 pattern'))
