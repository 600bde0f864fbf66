"""The clock on a real kernel, whose time is set while it runs."""

from gadgets import MULTITOUCH, GadgetTest
from machine import BUILD, KEYBOARD, VGA, Setup, wait_until


class Clock(GadgetTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input', 'uinput'])

    def set_time(self, text):
        self.guest.run(f'date -s "2030-06-21 {text}"')

    def test_an_alarm_is_set_by_touch_and_lights_a_dimmed_screen(self):
        touch = self.gadget('screen', MULTITOUCH).touch

        def pixel(x, y):
            return self.guest.screenshot().pixel(2 * x, 40 + 2 * y)

        def await_focus(x, y):
            wait_until(lambda: pixel(x, y) == 0xF0C050, f'a gold rim at {x},{y}')

        self.set_time('03:10:00')
        clock = self.guest.start('fbkit-clock --report', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_DIM=9')
        await_focus(250, 169)
        touch(250, 180)
        await_focus(50, 18)
        touch(135, 30)
        await_focus(135, 18)
        touch(270, 180)
        await_focus(250, 169)

        wait_until(lambda: pixel(250, 169) >> 16 < 0x80, 'the screen to dim')
        self.set_time('07:04:00')
        await_focus(250, 122)
        self.guest.screenshot().save(BUILD / 'screenshots' / 'clock-alarm.png')
        touch(20, 20)
        await_focus(250, 169)
        self.guest.tap('esc')
        self.assertEqual(clock.wait(), 0, clock.output())
        self.assertRegex(clock.output(), r'event 07:04:0\d alarm 1\nevent 07:04:\d\d stopped\n(.*\n)*alarm 1 07:00')
        self.guest.wait_for_text()
