"""Every pixel of the screen, on each kind of driver."""
from machine import KEYBOARD, VGA, GuestTest, Setup
from pattern import channels, on_screen, shows_text, wait_for_pattern, wait_for_screen

BOCHS_WITH_THREE_PAGES = ['drm_kms_helper drm_fbdev_overalloc=300', 'bochs']


class ScreenTest(GuestTest):
    def check(self, name, report, env='', arguments='', steps=1, **looks):
        """Each step lands on another page, which must catch up with the steps that it missed."""
        self.guest.run('echo console >/dev/tty1')
        game = self.guest.start(f'pattern {arguments}', vt=1, user='player', env=env)
        game.wait_for(report)
        for step in range(steps + 1):
            if step:
                game.signal('USR1')
            wait_for_pattern(self.guest, name, step=step, **looks)
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)
        wait_for_screen(self.guest, shows_text, f'{name}-after')


class Bochs(ScreenTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=BOCHS_WITH_THREE_PAGES + ['virtio_input'])

    def test_kms_is_chosen_over_the_emulated_framebuffer(self):
        self.check('bochs-kms', 'kms /dev/dri/card0 640x480x32 pages=3 vblank=0', steps=4)

    def test_the_emulated_framebuffer_is_never_panned(self):
        self.check('bochs-fb0', 'fbdev /dev/fb0 640x480x32 pages=1 vblank=0', env='FBKIT_DISPLAY=/dev/fb0', steps=2)

    def test_a_connector_by_name_with_two_pages(self):
        self.check('bochs-two', 'pages=2', env='FBKIT_DISPLAY=virtual-1', arguments='2', steps=2)

    def test_rotations(self):
        for rotate in 90, 180, 270:
            self.check(f'bochs-{rotate}', 'kms', env=f'FBKIT_ROTATE={rotate}', rotate=rotate)

    def test_the_framebuffer_serves_when_the_card_cannot(self):
        self.guest.run('chmod 600 /dev/dri/card0')
        self.addCleanup(self.guest.run, 'chmod 660 /dev/dri/card0')
        self.check('bochs-fallback', 'fbdev /dev/fb0')

    def test_a_wrong_name_lists_the_connectors(self):
        status, output = self.guest.attempt('FBKIT_DISPLAY=HDMI-A-9 pattern')
        self.assertEqual(status, 1)
        self.assertIn('Virtual-1', output)


class VirtioGpu(ScreenTest):
    setup = Setup(devices=['-device', 'virtio-gpu-pci,xres=1366,yres=768'] + KEYBOARD,
                  modules=['virtio-gpu', 'virtio_input'])

    def test_kms_shows_only_what_is_called_damaged(self):
        self.check('virtio-kms', 'kms /dev/dri/card0 1366x768x32 pages=3', steps=4)

    def test_deferred_writes(self):
        self.check('virtio-fb0', 'fbdev /dev/fb0 1366x768x32 pages=1', env='FBKIT_DISPLAY=/dev/fb0')


class Cirrusfb(ScreenTest):
    setup = Setup(devices=['-device', 'cirrus-vga'] + KEYBOARD,
                  modules=['cirrusfb mode_option=640x480', 'virtio_input', 'vfb vfb_enable=1 videomemorysize=8388608'])

    def check_mode(self, geometry, name, report, **looks):
        self.guest.run(f'fbset -g {geometry}')
        before = self.guest.run('fbset')
        self.check(name, report, steps=4, **looks)
        self.assertEqual(self.guest.run('fbset'), before)

    def test_8_bits_with_the_hardware_palette(self):
        self.check_mode('640 480 640 480 8', 'cirrus-8', 'fbdev /dev/fb0 640x480x8 pages=3', bits=(6, 6, 6))

    def test_16_bits_with_padded_rows(self):
        self.check_mode('640 480 704 480 16', 'cirrus-16', 'fbdev /dev/fb0 640x480x16 pages=3', bits=(5, 6, 5))

    def test_24_bits(self):
        self.check_mode('640 480 640 480 24', 'cirrus-24', 'fbdev /dev/fb0 640x480x24 pages=3')

    def test_red_in_the_low_bits_with_alpha(self):
        self.guest.run('fbset -fb /dev/fb1 -g 640 480 640 480 32')
        game = self.guest.start('pattern', vt=1, user='player', env='FBKIT_DISPLAY=/dev/fb1')
        game.wait_for('fbdev /dev/fb1 640x480x32 pages=3')
        expected = channels(on_screen(0, 640, 480, 0), (8, 8, 8)) + [b'\xff' * 640 * 480]

        def page_is_right(_):
            top = int(self.guest.run('cat /sys/class/graphics/fb1/pan').split(',')[1])
            self.guest.run(f'dd if=/dev/fb1 of=page bs={640 * 4 * 480} skip={top // 480} count=1')
            page = (self.guest.share / 'page').read_bytes()
            return [page[i::4] for i in range(4)] == expected
        wait_for_screen(self.guest, page_is_right, 'vfb')


class Vesafb(ScreenTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['virtio_input'], append='vga=0x310', packed=True)

    def test_15_bits_on_one_page(self):
        self.check('vesafb', 'fbdev /dev/fb0 640x480x15 pages=1', steps=2, bits=(5, 5, 5))
