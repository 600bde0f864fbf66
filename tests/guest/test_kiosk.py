"""A locked game, a screen that rests, and screens that come and go."""
import time

from machine import DOWNLOADS, KEYBOARD, VGA, Setup, wait_until
from pattern import shows_text, wait_for_pattern, wait_for_screen
from probe import ProbeTest, is_green

CONNECTOR = '/sys/class/drm/card0-Virtual-1/status'


class Kiosk(ProbeTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'], append='sysrq_always_enabled')

    def test_only_staff_can_leave(self):
        game = self.guest.start('probe', vt=7, user='player', env='FBKIT_LOCKED=1 FBKIT_STAFF_EXIT="F9 Q F9"')
        self.wait_for_game()
        for keys in ['esc'], ['ctrl', 'c'], ['ctrl', 'c'], ['ctrl', 'z'], ['ctrl', 'alt', 'f1'], ['alt', 'f1'], \
                ['ctrl', 'alt', 'delete'], ['alt', 'sysrq', 'b'], ['x']:
            self.guest.tap(*keys)
        self.wait_for_log('up 45')
        self.assertEqual(self.guest.active_vt(), 7)
        self.assertTrue(game.running() and is_green(self.guest.screenshot()))
        for key in 'f9', 'q', 'f9':
            self.guest.tap(key)
        self.assertEqual(game.wait(), 0)
        self.guest.wait_for_text(7)

    def test_blanking_waking_and_a_kill_in_the_dark(self):
        game = self.guest.start('probe', vt=1, user='player', env='FBKIT_BLANK=2')
        self.wait_for_game()
        wait_for_screen(self.guest, lambda shot: not is_green(shot), 'blank')
        time.sleep(0.3)
        self.guest.tap('x')
        self.wait_for_game()
        self.assertIn('down 45', self.log())
        wait_for_screen(self.guest, lambda shot: not is_green(shot), 'blank')
        time.sleep(0.3)
        game.signal('KILL')
        wait_for_screen(self.guest, shows_text, 'after-blank')

    def test_a_blank_screen_keeps_its_link_while_sound_plays(self):
        def link():
            return self.guest.run(f'cat {CONNECTOR.replace("status", "dpms")}').strip()

        self.guest.start('probe', vt=1, user='player', env='FBKIT_BLANK=1')
        self.wait_for_game()
        self.guest.tap('m')
        wait_for_screen(self.guest, lambda shot: not is_green(shot), 'blank')
        time.sleep(1)
        self.assertEqual(link(), 'On')
        self.guest.tap('m')
        wait_until(lambda: link() == 'Off', 'the link to go off')

    def test_a_crash_leaves_its_output_and_a_backtrace_for_the_journal(self):
        game = self.guest.start('probe', vt=1, user='player', env='JOURNAL_STREAM=8:1 NOTIFY_SOCKET=/run/nobody')
        self.wait_for_game()
        self.guest.tap('p')
        self.guest.tap('s')
        self.assertEqual(game.wait(), 128 + 11)
        self.assertRegex(game.output(), r'(?s)a line in the buffer\n.*backtrace:\n.*probe\(\+0x')
        self.guest.wait_for_text()

    def test_a_screen_that_is_plugged_in_late_and_unplugged(self):
        self.guest.run(f'echo off >{CONNECTOR}')
        self.assertIn('no screen is connected', self.guest.attempt('pattern')[1])
        game = self.guest.start('pattern', vt=1, user='player', env='FBKIT_LOCKED=1')
        time.sleep(1)
        for step in range(2):
            self.guest.run(f'echo detect >{CONNECTOR}')
            wait_for_pattern(self.guest, 'plugged', step=step)
            self.guest.run(f'echo off >{CONNECTOR}')
            game.wait_for('Waiting for a screen: no screen is connected', step + 1)
            game.signal('USR1')
        self.guest.run(f'echo detect >{CONNECTOR}')

    def test_a_card_that_udev_opens_late_is_still_used(self):
        self.guest.run('chmod 600 /dev/dri/card0')
        game = self.guest.start('pattern', vt=1, user='player', env='FBKIT_LOCKED=1')
        try:
            game.wait_for('fbdev /dev/fb0')
        finally:
            self.guest.run('chmod 660 /dev/dri/card0')
        game.wait_for('kms /dev/dri/card0')
        wait_for_pattern(self.guest, 'late-card')

    def test_the_doctor_names_the_choice_and_the_cures(self):
        well = self.guest.start('fbkit doctor', vt=1, user='player', env='FBKIT_AUDIO=none')
        well.wait()
        self.assertRegex(well.output(), r'A game would use +/dev/dri/card0')
        self.assertIn('QEMU Virtio Keyboard: keyboard', well.output())
        self.assertNotIn('usermod', well.output())
        ill = self.guest.start('fbkit doctor', vt=1, user='player', groups=[])
        self.assertEqual(ill.wait(), 1)
        for group in 'video', 'input':
            self.assertRegex(ill.output(), f'PROBLEM .*sudo usermod -aG {group}')
        self.assertTrue(shows_text(self.guest.screenshot()))


class DriverChange(ProbeTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['virtio_input'], append='vga=0x342', packed=True)

    def test_the_real_driver_replaces_the_firmware_framebuffer_during_play(self):
        game = self.guest.start('pattern', vt=1, user='player')
        wait_for_pattern(self.guest, 'firmware')
        self.guest.run(f'/sbin/modprobe -d {DOWNLOADS}/kernel-amd64 bochs')
        game.wait_for('kms /dev/dri/card0')
        game.signal('USR1')
        wait_for_pattern(self.guest, 'replaced', step=1)
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)
        wait_for_screen(self.guest, shows_text, 'replaced-after')
