"""Input devices and the two tools, on a real kernel. test_console.py has quitting and switching."""
import csv
import json
import re
import shlex
import time

from gadgets import KEYS, MOUSE, MULTITOUCH, XBOX, GadgetTest
from machine import BUILD, KEYBOARD, USB, USB_MODULES, VGA, Setup, wait_until

LAYOUT = '''keymaps 0-2
keycode 21 = +z +Z
keycode 44 = +y +Y
keycode 18 = +e +E U+20ac
keycode 13 = dead_acute
keycode 100 = AltGr
'''


class Input(GadgetTest):
    setup = Setup(devices=VGA + KEYBOARD + USB, modules=['bochs', 'virtio_input', 'uinput'] + USB_MODULES,
                  append='rcupdate.rcu_expedited=1')

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.guest.share / 'layout').write_text(LAYOUT)
        cls.guest.run('loadkeys -q -C /dev/tty1 ./layout')

    def state(self, game):
        count = game.output().count('state') + 1
        self.guest.tap('q')
        game.wait_for('state', count)
        return {name: int(value) for name, value in re.findall(r'(\w+)=(\d+)', game.output().split('state')[-1])}

    def wake_ups(self, game):
        return self.guest.run(f'for t in /proc/{game.pid}/task/*; do case $(cat $t/comm) in fbkit-input|fbkit-hotplug) '
                              'grep ^voluntary $t/status;; esac; done').split()[1::2]

    def test_keyboards_come_and_go(self):
        game = self.game()
        self.guest.qmp('device_add', driver='usb-kbd', id='plugged')
        game.wait_for('added QEMU QEMU USB Keyboard')
        listed = json.loads(self.guest.run('fbkit latency --no-display --json --seconds 0.01 --device "USB Key"'))
        self.assertEqual(listed['devices'][0]['usb_interval_ms'], 8)  # QEMU's bInterval of 7, at high speed
        self.guest.hold('b')
        game.wait_for('key B 1')
        self.guest.qmp('device_del', id='plugged')
        game.wait_for('removed')
        self.assertIn('key B 0', game.output())

        # In place of mdev, which takes an emulated CPU longer than all the rest.
        self.guest.run('kill -STOP $(pidof mdev)')
        self.addCleanup(self.guest.run, 'kill -KILL $(pidof mdev); chroot /proc/1/root mdev -d')
        self.guest.tap('esc')
        game.wait()
        game = self.guest.start('input_log', vt=1)
        game.wait_for('ready')
        states = []
        self.guest.tap('caps_lock')  # a light for the gadget to wait for
        for cycles, removed in (5, 5), (200, 205):
            self.assertEqual(self.guest.start(f'gadget cycling "{KEYS}" "cycle {cycles}"').wait(), 0)
            wait_until(lambda: game.output().count('removed') >= removed, 'the last unplug')
            time.sleep(0.1)
            states.append(self.state(game))
        self.assertGreater(game.output().count('key A 1'), 20)
        self.assertEqual(game.output().count('key A 1'), game.output().count('key A 0'))
        self.assertEqual((states[1]['held'], states[1]['descriptors']), (0, states[0]['descriptors']))
        self.assertLess(states[1]['heap'] - states[0]['heap'], 20000)  # one device is 4,000 bytes and more
        self.assertLess(states[1]['slowest_ms'], 1000)

        before = self.wake_ups(game)
        time.sleep(0.4)
        self.assertEqual((self.wake_ups(game), len(before)), (before, 2))

    def test_layout_lights_and_the_power_key(self):
        keyboard = self.gadget('keys', KEYS)
        other_reader = self.guest.start('fbkit keys --no-display --show-keys')
        other_reader.wait_for('keys: keyboard')
        game = self.game()
        keyboard.send('KEY_Y=1, KEY_Y=0, KEY_EQUAL=1, KEY_EQUAL=0, KEY_E=1, KEY_E=0, KEY_RIGHTALT=1, KEY_E=1, KEY_E=0, '
                      'KEY_RIGHTALT=0, KEY_CAPSLOCK=1, KEY_CAPSLOCK=0, KEY_Z=1, KEY_Z=2, KEY_Z=0, KEY_POWER=1')
        game.wait_for('key POWER 1')
        self.assertEqual(''.join(re.findall('text (.*)', game.output())), 'zé€YY')
        keyboard.job.wait_for('LED_CAPSL=1')
        other_reader.wait_for('POWER (116) down')
        self.assertNotIn('CAPSLOCK', other_reader.output())
        self.guest.tap('esc')
        game.wait()
        self.assertTrue(keyboard.job.output().split('LED_CAPSL=')[-1].startswith('0'))

    def test_the_system_hears_the_lid_and_the_release_of_a_key_that_was_held(self):
        laptop = self.gadget('laptop', KEYS + ' SW_LID')

        def act(tool):
            laptop.send('KEY_ENTER=1')
            game = self.game()
            laptop.send('KEY_B=1, KEY_B=0, KEY_C=1, KEY_C=0')
            game.wait_for('key C 0')
            laptop.send('SW_LID=1', 'KEY_D=1')
            game.wait_for('key D 1')
            self.assertNotIn('key ENTER', game.output())

        _, rows = self.measure('--no-display --show-keys --device laptop', act)
        heard = [(row['code'], row['value']) for row in rows if row['type'] in ('EV_KEY', 'EV_SW')]
        self.assertIn(('KEY_ENTER', '0'), heard)
        self.assertEqual([event for event in heard if event[0] == 'SW_LID'], [('SW_LID', '1')])

    def test_ctrl_z_stops_the_game_and_a_lock_bars_every_way_out(self):
        script = 'input_log; echo "stopped $?"; read line; echo "shell $line"; fg'
        shell = self.guest.start(f'bash -mc {shlex.quote(script)} 2>/dev/tty', vt=1)
        shell.wait_for('ready')
        self.guest.tap('ctrl', 'y')  # which this layout calls Z
        shell.wait_for('stopped 148')
        self.guest.wait_for_text()
        self.guest.type('mid\n')
        shell.wait_for('shell mid')
        wait_until(lambda: self.guest.tap('q') or 'state' in shell.output(), 'the game to go on')
        self.assertNotIn('key M', shell.output())
        self.guest.tap('esc')
        self.assertEqual(shell.wait(), 0)

        self.guest.hold('ret')
        game = self.game(env='FBKIT_LOCKED=1')
        self.guest.release('ret')
        for keys in ['esc'], ['ctrl', 'c'], ['ctrl', 'alt', 'f2'], ['ctrl', 'alt', 'delete'], ['alt', 'sysrq', 'b']:
            self.guest.tap(*keys)
        self.assertEqual(self.state(game)['held'], 0)
        self.assertEqual(self.guest.active_vt(), 1)

    def test_pads_rumble_replug_and_quit(self):
        first, second = self.gadget('first', XBOX + ' phys=1'), self.gadget('second', XBOX + ' phys=2')
        game = self.game()
        first.send('BTN_X=1 ABS_Y=-32768 ABS_HAT0X=1, BTN_B=1')
        first.job.wait_for('rumble 65535 250\nplay 1')
        for line in 'button 0 west 1', 'axis 0 left y -32767', 'button 0 right 1':
            game.wait_for(line)
        first.unplug()
        second.unplug()
        game.wait_for('button 0 west 0')
        second = self.gadget('second', XBOX + ' phys=2')
        game.wait_for('added second', 2)
        second.send('BTN_START=1 BTN_SELECT=1')
        self.assertEqual(game.wait(), 0)
        self.assertIn('button 1 start 1', game.output())

    def test_touch_under_rotation_and_a_calibration_that_holds(self):
        screen = self.gadget('screen', MULTITOUCH)
        panel = self.gadget('panel', 'BTN_TOUCH ABS_X-ABS_Y:0:4095')

        def press_panel(x, y):
            """It is wired with its axes swapped, one of them upside down, and has margins."""
            panel.send(f'ABS_X={int(3800 - y * 7)} ABS_Y={int(300 + x * 5.5)} BTN_TOUCH=1, BTN_TOUCH=0')

        def new_cross():
            """The middle of the white pixels below the title bar, which is on the left at this rotation."""
            shot = self.guest.screenshot()
            white = [m.start() // 3 for m in re.finditer(b'\xff\xff\xff', shot.rgb) if m.start() // 3 % 640 > 24]
            place = white and (sum(i % 640 for i in white) / len(white), sum(i // 640 for i in white) / len(white))
            return 50 < len(white) < 500 and place != last and place

        tool = self.guest.start('fbkit keys --calibrate --device panel', vt=1, user='player', env='FBKIT_ROTATE=270')
        self.guest.wait_for_graphics()
        last = None
        for _ in range(5):
            last = wait_until(new_cross, 'the next cross')
            time.sleep(0.25)
            press_panel(*last)
        self.assertEqual(tool.wait(), 0, tool.output())

        # At 90° the 200×100 picture is doubled, and covers 220..420 by 40..440 with its top on the right.
        game = self.game(env='FBKIT_ROTATE=90')
        screen.send('ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=379 ABS_MT_POSITION_Y=60, ABS_MT_TRACKING_ID=-1')
        game.wait_for('touch 1 10,20\npointer 10,20\nkey BTN_LEFT 1')
        press_panel(259, 401)
        game.wait_for('touch 1', 2)
        x, y = map(int, re.findall(r'touch 1 (\d+),(\d+)', game.output())[-1])
        self.assertLessEqual(max(abs(x - 180), abs(y - 80)), 1)

    def test_setting_up_a_pad(self):
        pad = self.gadget('odd', 'id=3:1111:2222:1 BTN_TRIGGER-BTN_TOP ABS_X-ABS_Z:-100:100', 'ABS_Z=-100')
        refused = self.guest.start('fbkit keys --setup-pad --system', user='player')
        refused.wait_for('--system needs sudo')
        self.guest.start('fbkit keys --setup-pad --system').wait_for('Read-only file system')
        self.guest.run('busybox mount -t tmpfs -o mode=755 etc /etc')
        self.addCleanup(self.guest.run, 'busybox umount /etc')
        for option, user, folder in ('--system', 'root', '/etc/fbkit'), ('', 'player', '~/.config/fbkit'):
            tool = self.guest.start(f'fbkit keys --setup-pad --no-display {option}', user=user)
            tool.wait_for('bottom face')
            skip = 'BTN_TOP=1, BTN_TOP=0'
            pad.send(skip, 'BTN_THUMB=1, BTN_THUMB=0', skip, skip, 'ABS_Y=100, ABS_Y=0', *[skip] * 8,
                     'ABS_Z=100, ABS_Z=-100', skip, 'ABS_X=-100, ABS_X=0', *[skip] * 5)
            self.assertEqual(tool.wait(), 0, tool.output())
            self.assertIn(',odd,a:b3,b:b1,dpup:+a1,lefttrigger:a2,leftx:a0~,platform:Linux,',
                          self.guest.run(f'cat {folder}/gamecontrollerdb.txt'))
            self.guest.start('fbkit keys --list', user='player').wait_for('odd: pad (from a mapping)')
            self.guest.run('rm -f /etc/fbkit/gamecontrollerdb.txt')

    def test_latency_clicks_at_a_press(self):
        keyboard, heard = self.gadget('keys', KEYS), self.guest.share / 'click.wav'
        tool = self.guest.start('fbkit latency --no-display --click', env='FBKIT_AUDIO=click.wav')
        wait_until(lambda: heard.exists() and heard.stat().st_size > 20000, 'the sound to start')
        self.assertFalse(any(heard.read_bytes()[44:]))
        keyboard.send('KEY_A=1, KEY_A=0')
        wait_until(lambda: any(heard.read_bytes()[44:]), 'the click')
        tool.signal('INT')
        self.assertEqual(tool.wait(), 0)

    def measure(self, arguments, act, vt=0):
        csv_file = self.guest.share / 'events.csv'
        csv_file.unlink(missing_ok=True)
        tool = self.guest.start(f'fbkit latency --json --csv events.csv {arguments}', vt=vt, user='player')
        wait_until(csv_file.exists, 'the tool to start')
        act(tool)
        time.sleep(0.1)
        tool.signal('INT')
        self.assertEqual(tool.wait(), 0)
        with csv_file.open() as rows:
            events = list(csv.DictReader(rows))
        return {device['name']: device for device in json.loads(tool.output())['devices']}, events

    def test_latency_keeps_secrets(self):
        mouse = self.gadget('=mouse', MOUSE)

        def act(tool):
            mouse.send('REL_X=1, REL_X=1')
            self.guest.tap('a', 's', 'd')

        devices, rows = self.measure('--no-display', act)
        self.assertEqual((devices['=mouse']['reports'], devices['=mouse']['dropped']), (2, 0))
        virtio = devices['QEMU Virtio Keyboard']
        self.assertEqual((virtio['rate_hz'], virtio['max_keys_held']), (None, 3))
        self.assertEqual({row['code'] for row in rows if row['type'] == 'EV_KEY'}, {'hidden'})
        self.assertIn("'=mouse", {row['name'] for row in rows})

    def test_latency_on_the_screen_times_flips(self):
        keyboard, wire = self.gadget('keys', KEYS), self.gadget('wire', 'BTN_0')

        def act(tool):
            self.guest.wait_for_graphics()
            self.guest.run('echo BTN_0=1 >/run/wire; echo KEY_A=1 >/run/keys')
            keyboard.sent += 1
            wait_until(lambda: self.guest.screenshot().pixel(600, 80) == 0xffffff, 'the patch to light')
            self.guest.screenshot().save(BUILD / 'tests/guest/latency.png')
            keyboard.send('KEY_A=0')
            self.guest.tap('ctrl', 'f12')
            wait_until((self.guest.share / 'fbkit-1.png').exists, 'the picture to be saved')
            wait_until(lambda: self.guest.screenshot().pixel(600, 80) == 0, 'the patch to go dark')

        devices, rows = self.measure('--device keys --reference wire', act, vt=1)
        self.assertEqual(set(devices), {'keys', wire.name})
        times = [devices['keys'][stage]['max'] for stage in ('to_read_ms', 'to_frame_ms', 'to_flip_ms')]
        self.assertEqual(times, sorted(times))
        self.assertEqual(devices['keys']['behind_reference_ms']['count'], 1)
        self.assertIn('KEY_A', {row['code'] for row in rows})

    def test_a_forced_overflow_recovers(self):
        keyboard = self.gadget('keys', KEYS)
        tool = self.guest.start('fbkit keys --no-display --show-keys --device keys')
        counter = self.guest.start('fbkit latency --no-display --json --device keys --csv dropped.csv')
        tool.wait_for('keys: keyboard')
        wait_until((self.guest.share / 'dropped.csv').exists, 'the tool to start')
        keyboard.send('KEY_A=1')
        tool.wait_for('A (30) down')
        self.guest.run(f'kill -STOP {tool.pid} {counter.pid}')
        keyboard.send('KEY_A=0 KEY_B=1', *['KEY_C=1, KEY_C=0, KEY_C=1, KEY_C=0, KEY_C=1, KEY_C=0'] * 20)
        self.guest.run(f'kill -CONT {tool.pid} {counter.pid}')
        tool.wait_for('A (30) up')
        tool.wait_for('B (48) down')
        keyboard.send('KEY_ESC=1')
        self.assertEqual((tool.wait(), counter.wait()), (0, 0))
        self.assertEqual(json.loads(counter.output())['devices'][0]['dropped'], 1)

    def test_keys_shows_what_is_held(self):
        pad, screen = self.gadget('pad', XBOX), self.gadget('screen', MULTITOUCH)
        self.guest.start('fbkit keys', vt=1, user='player')
        wait_until(lambda: self.guest.screenshot().pixel(200, 2) not in (0, 0xffffff), 'the picture')
        idle = self.guest.screenshot().pixel(200, 160)
        pad.send('BTN_A=1 ABS_X=30000')
        screen.send('ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=500 ABS_MT_POSITION_Y=300')
        self.guest.hold('w', 'spc')
        wait_until(lambda: self.guest.screenshot().pixel(200, 160) != idle, 'the space bar to light')
        self.guest.screenshot().save(BUILD / 'tests/guest/keys.png')
        self.guest.release('w', 'spc')

    def test_ctrl_c_is_a_key_to_test_until_it_is_held_alone(self):
        tool = self.guest.start('fbkit keys', vt=1, user='player')
        wait_until(lambda: self.guest.screenshot().pixel(200, 2) not in (0, 0xffffff), 'the picture')
        idle = self.guest.screenshot().pixel(200, 160)
        self.guest.hold('ctrl', 'x', 'c', 'spc')
        wait_until(lambda: self.guest.screenshot().pixel(200, 160) != idle, 'the key after Ctrl+C to light')
        time.sleep(2)
        self.assertTrue(tool.running())
        self.guest.release('x', 'spc')
        self.assertEqual(tool.wait(), 0)
        self.guest.release('ctrl', 'c')
