"""What real screens do: rotation, modes, TVs, and what others leave behind."""
import re

import edid
from lag import vkms
from machine import KEYBOARD, VGA, GuestTest, Setup, wait_until
from pattern import shows_text, wait_for_pattern, wait_for_screen
from test_display import BOCHS_WITH_THREE_PAGES, ScreenTest

DEBUGFS = 'grep -q debugfs /proc/mounts || mount -t debugfs debug /sys/kernel/debug'


class RotatedConsole(ScreenTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=BOCHS_WITH_THREE_PAGES + ['virtio_input'],
                  append='video=Virtual-1:640x480,rotate=90')

    def test_the_game_is_rotated_as_the_console_is(self):
        self.check('console-video-90', 'kms', rotate=270)  # the kernel counts anticlockwise
        self.addCleanup(self.guest.run, 'echo 3 >/sys/class/graphics/fbcon/rotate_all')
        self.guest.run('echo 2 >/sys/class/graphics/fbcon/rotate_all')
        self.check('console-fbcon-2', 'kms', rotate=180)

    def test_an_emulated_framebuffer_that_was_left_panned(self):
        self.guest.run('echo 0,480 >/sys/class/graphics/fb0/pan')
        self.addCleanup(self.guest.run, 'echo 0,0 >/sys/class/graphics/fb0/pan')
        self.assertEqual(self.guest.run('cat /sys/class/graphics/fb0/pan'), '0,480\n')
        self.guest.start('pattern', user='player', env='FBKIT_DISPLAY=/dev/fb0 FBKIT_ROTATE=0')
        wait_for_pattern(self.guest, 'left-panned')

    def fail_commits(self, count):
        self.guest.run(f'truncate -s {count} /run/failing-commits; chmod 666 /run/failing-commits')

    def test_failed_commits_do_not_end_kms(self):
        self.addCleanup(self.fail_commits, 0)
        game = self.guest.start('pattern', vt=1, user='player', env='FBKIT_ROTATE=0')
        game.wait_for('visible=1')
        self.guest.run('chvt 2')
        game.wait_for('visible=0')
        self.fail_commits(1)
        self.guest.run('chvt 1')
        game.wait_for('visible=1', count=2)
        self.assertEqual(self.guest.run('wc -c </run/failing-commits'), '0\n')
        self.assertNotIn('fbdev', game.output())

        self.fail_commits(1000)
        game.signal('USR1')
        game.wait_for('fbdev /dev/fb0')
        wait_for_pattern(self.guest, 'kms-failing', step=1)
        self.fail_commits(0)
        wait_until(lambda: re.match('kms .*visible=1', game.output().splitlines()[-1]), 'KMS to be tried again')
        wait_for_pattern(self.guest, 'kms-again', step=1)


class Tv(GuestTest):
    """bochs reads its EDID only once, so each test plugs its TV in by binding the driver again."""
    setup = Setup(devices=['-device', 'VGA,addr=0a,vgamem_mb=64'] + KEYBOARD, modules=['bochs', 'virtio_input'])

    def plug(self, *modes, **options):
        (self.guest.share / 'tv.bin').write_bytes(edid.tv(*modes, **options))
        self.guest.run(f"""{DEBUGFS}
            printf /root/run/share >/sys/module/firmware_class/parameters/path
            echo tv.bin >/sys/module/drm/parameters/edid_firmware
            cd /sys/bus/pci/drivers/bochs-drm; echo 0000:00:0a.0 >unbind; echo 0000:00:0a.0 >bind""")
        wait_until(lambda: self.guest.attempt('stat -c %G /dev/fb0 /dev/dri/card0')[1] == 'video\nvideo\n', 'the nodes')

    def mode(self):
        state = self.guest.run('cat /sys/kernel/debug/dri/0/state')
        return '@'.join(re.search(r'mode: "(\w+)": (\d+)', state).groups())

    def play(self, expected, fps=60, env='', ending='TERM'):
        before = self.mode()
        game = self.guest.start(f'pattern 0 {fps}', vt=1, user='player', env=env)
        game.wait_for('visible=1')
        self.assertEqual(self.mode(), expected)
        game.signal(ending)
        game.wait()
        wait_until(lambda: not self.guest.watchers(), 'the watcher to end')
        self.assertEqual(self.mode(), before)
        return game.output()

    def test_a_50_hz_mode_gives_way_and_comes_back(self):
        self.plug(19, [4, 16])
        self.assertEqual(self.mode(), '1280x720@50')
        self.play('1280x720@60', ending='KILL')
        self.play('1280x720@50', fps=25)
        self.assertIn('50 Hz is too slow', self.play('1280x720@50', env='FBKIT_MODE=keep'))

    def test_a_30_hz_mode_gives_way_to_a_smaller_one(self):
        self.plug(34, [1, 19, 4])
        game = self.guest.start('pattern 0 60', vt=1, user='player')
        game.wait_for('1280x720x32 pages=3 vblank=0 visible=1 hz=60')
        wait_for_pattern(self.guest, 'tv-720p')
        self.guest.run('echo console >/dev/tty2; chvt 2')
        wait_for_screen(self.guest, lambda shot: shot.width == 1920 and shows_text(shot), 'tv-console')
        self.guest.run('chvt 1')
        wait_until(lambda: self.mode() == '1280x720@60', 'the mode of the game')

    def test_the_consoles_mode_serves_if_the_better_one_is_refused(self):
        self.plug(19, [4])
        for failures, mode in (1, '1280x720@60'), (2, '1280x720@50'):
            self.guest.run(f'truncate -s {failures} /run/failing-commits; chmod 666 /run/failing-commits')
            self.assertIn('kms /dev/dri/card0', self.play(mode))

    def test_a_setting_names_a_mode(self):
        self.plug(19, [4, 16, 34, 3])
        self.play('1920x1080@30', env='FBKIT_MODE=1920x1080@30')
        self.play('1920x1080@60', env='FBKIT_MODE=1920x1080')
        self.assertIn('area=540x480', self.play('720x480@60', env='FBKIT_MODE=720x480 FBKIT_SCALE=4:3'))  # it is 16:9
        status, output = self.guest.attempt('FBKIT_MODE=1280x720@75 pattern')
        self.assertEqual(status, 1)
        self.assertIn('1280x720@50 1920x1080@60', output)

    def test_a_mode_with_an_aspect_ratio_is_not_set_again(self):
        self.plug(19, [16], prefers_it=False)
        self.guest.run('dmesg -c; echo 0x10 >/sys/module/drm/parameters/debug')
        self.addCleanup(self.guest.run, 'echo 0 >/sys/module/drm/parameters/debug')
        self.play('1920x1080@60')
        self.assertNotIn('mode changed', self.guest.run('dmesg'))
        self.play('1280x720@50', env='FBKIT_MODE=1280x720')
        self.assertIn('mode changed', self.guest.run('dmesg'))


class OwnersMode(GuestTest):
    """With no console on the card, no mode has been set when the game finds it."""
    setup = Setup(devices=VGA + KEYBOARD, modules=['drm_kms_helper fbdev_emulation=0', 'bochs', 'virtio_input'],
                  append='video=Virtual-1:720x240M@50')

    def test_video_wins_over_the_preferred_mode_and_the_games_rate(self):
        game = self.guest.start('pattern 0 60', user='player', env='FBKIT_SCALE=4:3')
        game.wait_for('visible=1')
        self.assertRegex(game.output(), '720x240x32 .* hz=49 area=720x240')


class Cursor(GuestTest):
    setup = vkms(counted_time=False)

    def test_a_desktops_cursor_is_hidden(self):
        def planes_shown():
            return len(re.findall(r'^plane.*\n\tcrtc=crtc', self.guest.run('cat /sys/kernel/debug/dri/0/state'), re.M))
        self.guest.run(DEBUGFS)
        self.guest.start('leave_cursor').wait_for('left')
        self.assertEqual(planes_shown(), 2)
        self.guest.start('pattern', vt=1, user='player').wait_for('visible=1')
        self.assertEqual(planes_shown(), 1)


class CirrusCard(ScreenTest):
    setup = Setup(devices=['-device', 'cirrus-vga'] + KEYBOARD, modules=['cirrus', 'virtio_input'],
                  append='video=640x480')

    def test_a_card_that_copies_frames_gets_the_format_that_it_lists_first(self):
        self.check('cirrus-kms', 'kms /dev/dri/card0 640x480x16', steps=4, bits=(5, 6, 5))
