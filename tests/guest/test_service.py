"""The kiosk's service menu, run as its unit would run it. system_kiosk.py has it under systemd."""
import time

from gadgets import MULTITOUCH, GadgetTest
from machine import BUILD, KEYBOARD, VGA, Setup, wait_until
from pattern import wait_for_screen

ENV = 'FBKIT_LOCKED=1 FBKIT_AUDIO=none RUNTIME_DIRECTORY=/run/kiosk XDG_CONFIG_HOME=/run/kiosk/config'


def shows_buttons(shot):
    """The first is selected, and so is brighter than the one beside it."""
    return shot.pixel(40, 110) & 255 > shot.pixel(340, 110) & 255 > 0 == shot.pixel(10, 110)


def work_menu(guest, keys):
    wait_for_screen(guest, shows_buttons, 'service')
    for key in keys:
        time.sleep(0.3)
        guest.tap(key)


class Service(GadgetTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input', 'uinput'])

    def call_menu(self, env=''):
        self.guest.run('rm -rf /run/kiosk; mkdir -m 777 /run/kiosk; touch /run/kiosk/staff-exit')
        return self.guest.start('fbkit service', vt=1, user='player', env=f'{ENV} {env}')

    def test_the_pin_the_volume_the_input_test_and_leaving(self):
        screen = self.gadget('screen', MULTITOUCH)
        self.guest.run('echo FBKIT_VOLUME=80 >/run/game.conf')
        menu = self.call_menu('FBKIT_STAFF_PIN=25 FBKIT_CONFIG=/run/game.conf')
        work_menu(self.guest, '2425')
        time.sleep(0.3)
        self.guest.screenshot().save(BUILD / 'tests/guest/service.png')
        screen.touch(50, 40)
        wait_until(lambda: self.guest.attempt('cat /run/kiosk/config/fbkit/*')[1] == 'FBKIT_VOLUME=70\n', 'the volume')
        work_menu(self.guest, ['down', 'ret'])
        wait_for_screen(self.guest, lambda shot: shot.pixel(200, 2) not in (0, 0xffffff), 'input-test')
        wait_until(lambda: self.guest.release('esc') or self.guest.hold('esc') or time.sleep(2.5)
                   or shows_buttons(self.guest.screenshot()), 'the menu again')
        self.guest.release('esc')
        work_menu(self.guest, ['down', 'down', 'right', 'ret'])
        self.assertEqual(menu.wait(), 1)
        self.assertEqual(self.guest.run('ls /run/kiosk').split(), ['config', 'staff-left'])

        self.guest.run('cd /run/kiosk; mv staff-left staff-exit')  # next time, it starts from the staff's volume
        self.guest.start('fbkit service', vt=1, user='player', env=f'{ENV} FBKIT_CONFIG=/run/game.conf')
        work_menu(self.guest, ['ret'])
        wait_until(lambda: self.guest.attempt('cat /run/kiosk/config/fbkit/*')[1] == 'FBKIT_VOLUME=60\n', 'the volume')

    def test_a_crooked_panel_is_calibrated_and_then_works_the_menu(self):
        screen = self.gadget('screen', MULTITOUCH)

        def touch(x, y):
            """Where the screen is touched, in hundredths. The panel has its axes swapped, and one of them reversed."""
            screen.send(f'ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X={600 - 5 * y} ABS_MT_POSITION_Y={40 + 4 * x},'
                        ' ABS_MT_TRACKING_ID=-1')

        def shows_cross(shot, x, y):
            return 0xffffff in (shot.pixel(x * 640 // 100, y * 480 // 100 + down) for down in range(-2, 2))

        menu = self.call_menu('FBKIT_STAFF_PIN=1')
        work_menu(self.guest, ['1', 'down', 'right', 'ret'])
        for x, y in (10, 15), (90, 15), (90, 85), (10, 85), (50, 60):
            wait_for_screen(self.guest, lambda shot, x=x, y=y: shows_cross(shot, x, y), 'calibrate')
            time.sleep(0.5)  # a touch that comes sooner is taken for a bounce
            touch(x, y)
        work_menu(self.guest, [])
        self.assertIn('screen', self.guest.run('cat /run/kiosk/config/fbkit/touch.conf'))
        wait_until(lambda: touch(75, 75) or time.sleep(0.3) or not menu.running(), 'a touch on "Leave the kiosk"')
        self.assertEqual(menu.wait(), 1)

    def test_the_kiosk_returns_after_wrong_pins_or_when_left_alone(self):
        menu = self.call_menu('FBKIT_STAFF_PIN=7')
        work_menu(self.guest, '123')
        self.assertEqual(menu.wait(), 0)
        self.assertEqual(self.call_menu('FBKIT_DISPLAY=memory').wait(), 0)  # where a minute passes at once
        self.assertEqual(self.guest.run('ls /run/kiosk'), '')

    def test_a_bad_setting_lets_staff_out_unless_there_is_a_pin(self):
        self.assertEqual(self.call_menu('FBKIT_ROTATE=45').wait(), 1)
        self.assertEqual(self.call_menu('FBKIT_ROTATE=45 FBKIT_STAFF_PIN=1').wait(), 0)
