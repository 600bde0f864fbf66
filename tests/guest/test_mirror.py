"""A second screen that mirrors the first: another connector, another card, and a framebuffer."""
from machine import KEYBOARD, GuestTest, Setup, wait_until
from pattern import shows_pattern, shows_text, wait_for_pattern, wait_for_screen

SAME_CARD, OTHER_CARD = {'device': 'card', 'head': 1}, {'device': 'other'}


class Mirror(GuestTest):
    setup = Setup(devices=['-device', 'virtio-gpu-pci,id=card,max_outputs=2,xres=640,yres=480',
                           '-device', 'secondary-vga,id=other,addr=0a,xres=960,yres=600'] + KEYBOARD,
                  modules=['virtio-gpu', 'bochs', 'virtio_input'], append='video=Virtual-2:1024x768e')

    def start(self, env, command='pattern'):
        self.guest.run('echo console >/dev/tty1; echo console >/dev/tty2')
        return self.guest.start(command, vt=1, user='player', env=env)

    def wait_for_second(self, condition, name, screen=SAME_CARD):
        wait_for_screen(self.guest, condition, f'{name}-second', **screen)

    def wait_for_both(self, name, step=0, screen=SAME_CARD, **looks):
        wait_for_pattern(self.guest, name, step=step)
        self.wait_for_second(lambda shot: shows_pattern(shot, step, **looks), name, screen)

    def wait_for_console(self, name):
        wait_for_screen(self.guest, shows_text, name)
        self.wait_for_second(shows_text, name)

    def plug(self, number, state):
        self.guest.run(f'echo {state} >/sys/class/drm/card0-Virtual-{number}/status')

    def test_it_has_its_own_size_and_rotation_and_the_console_comes_back_on_both(self):
        game = self.start('FBKIT_MIRROR=Virtual-2 FBKIT_MIRROR_ROTATE=90')
        self.wait_for_both('mirror', rotate=90)
        self.guest.run('chvt 2')
        self.wait_for_console('mirror-away')
        game.signal('USR1')
        self.guest.run('chvt 1')
        self.wait_for_both('mirror-back', 1, rotate=90)
        game.signal('KILL')
        self.wait_for_console('mirror-killed')

    def test_either_screen_comes_and_goes(self):
        self.plug(2, 'off')
        game = self.start('FBKIT_MIRROR=Virtual-2')
        wait_for_pattern(self.guest, 'mirror-missing')
        self.plug(2, 'on')
        self.wait_for_both('mirror-plugged')
        self.plug(2, 'off')
        self.wait_for_second(lambda shot: not shows_pattern(shot), 'mirror-unplugged')
        game.signal('USR1')
        wait_for_pattern(self.guest, 'mirror-unplugged', step=1)
        self.plug(2, 'on')
        self.wait_for_both('mirror-again', 1)
        self.assertEqual(len(game.output().splitlines()), 1, game.output())  # the first screen noticed nothing

        self.plug(1, 'off')
        game.wait_for('1024x768')
        self.plug(1, 'on')
        game.signal('USR1')
        self.wait_for_both('mirror-swapped', 2)
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)
        self.wait_for_console('mirror-ended')

    def test_it_blanks_and_wakes_with_the_first(self):
        self.start('FBKIT_MIRROR=auto FBKIT_BLANK=2')
        self.wait_for_both('mirror-awake')
        wait_until(lambda: self.guest.run('cat /sys/class/drm/card0-*/dpms') == 'Off\nOff\n', 'both to go off')
        wait_until(lambda: self.guest.tap('x') or shows_pattern(self.guest.screenshot(**SAME_CARD)), 'it to wake')

    def test_the_doctor_names_it_and_a_wrong_name_is_an_error(self):
        self.assertRegex(self.guest.attempt('FBKIT_MIRROR=auto fbkit doctor')[1], 'mirror would use .*Virtual-2')
        self.assertIn('FBKIT_MIRROR finds no screen', self.guest.attempt('FBKIT_MIRROR=DP-7 fbkit doctor')[1])
        self.assertIn("FBKIT_MIRROR is 'yes'", self.guest.attempt('FBKIT_MIRROR=yes pattern')[1])

    def bind(self, action):
        self.guest.run(f'echo 0000:00:0a.0 >/sys/bus/pci/drivers/bochs-drm/{action}')

    def test_another_card_and_its_framebuffer_vanish_and_return(self):
        for name in '/dev/dri/card1', '/dev/fb1':
            game = self.start(f'FBKIT_MIRROR={name}')
            self.wait_for_both('mirror-card', screen=OTHER_CARD)
            self.bind('unbind')
            game.signal('USR1')
            wait_for_pattern(self.guest, 'mirror-card-gone', step=1)
            wait_until(lambda: name not in self.guest.attempt('ls -l /proc/[0-9]*/fd')[1], 'its name to be free')
            self.bind('bind')
            self.wait_for_both('mirror-card-back', 1, OTHER_CARD)
            self.guest.tap('esc')
            self.assertEqual(game.wait(), 0)
            self.assertEqual(len(game.output().splitlines()), 1, game.output())
            wait_for_screen(self.guest, shows_text, 'mirror-card-ended')
            self.wait_for_second(lambda shot: not any(shot.rgb), 'mirror-card-ended', OTHER_CARD)

    def test_line_colors_and_direct_color_dim_alike_at_its_own_scale(self):
        def agrees(second):
            """In red and green, as the port's blue never rests. The picture is 4:3 there, and so fills it."""
            first, places = self.guest.screenshot(), [(x, y) for y in range(0, 200, 5) for x in range(0, 320, 5)]
            return 0 < max(first.rgb) < 200 and all(
                first.pixel(2 * x, 40 + 2 * y) >> 8 == second.pixel(x * 16 // 5 + 1, y * 96 // 25 + 1) >> 8
                for x, y in places)

        for command in 'fbkit-clock', 'port':
            self.start('FBKIT_MIRROR=auto FBKIT_MIRROR_SCALE=4:3 FBKIT_DIM=1 FBKIT_AUDIO=none', command)
            self.wait_for_second(agrees, f'mirror-{command}')
            self.guest.end_jobs()
