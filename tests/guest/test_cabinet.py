"""Arcade controls, on a real kernel."""
import struct
import zlib

from gadgets import KEYS, MULTITOUCH, GadgetTest
from machine import BUILD, VGA, Setup, wait_until
from pattern import wait_for_screen
from probe import ProbeTest
from test_launcher import shows_menu

ENCODER = f'id=3:d209:450:0 {KEYS}'
DECK = ('id=3:28de:1205:110 BTN_THUMB BTN_THUMB2 BTN_BASE BTN_A BTN_B BTN_X BTN_Y BTN_TL-BTN_THUMBR '
        'BTN_DPAD_UP-BTN_DPAD_RIGHT ABS_X-ABS_Y:-32767:32767 ABS_HAT0X-ABS_HAT1Y:-32767:32767 '
        'ABS_HAT2X-ABS_HAT2Y:0:32767')
GPIO = 'id=19:1:1:0 phys=gpio-keys/input0 BTN_SOUTH BTN_DPAD_UP'


class Cabinet(GadgetTest, ProbeTest):
    setup = Setup(devices=VGA, modules=['bochs', 'uinput'])

    def test_every_kind_of_control_and_the_first_coin(self):
        panel, spinner = self.gadget('panel', ENCODER), self.gadget('spinner', 'REL_X')
        wired = [self.gadget(name, GPIO) for name in ('first', 'second')]
        pad = self.gadget('8bitdo', 'id=3:2dc8:6001:111 BTN_SOUTH-BTN_THUMBR ABS_X-ABS_Y:0:255')
        game = self.game(env='FBKIT_BLANK=1')
        self.guest.run('sleep 1.5')
        panel.send('KEY_5=1, KEY_5=0', 'KEY_LEFTCTRL=1, KEY_C=1, KEY_Z=1, KEY_G=1')
        for device in wired:
            device.send('BTN_SOUTH=1')
        pad.send('BTN_B=1')
        spinner.send('REL_X=-7')
        for line in 'button 0 coin 1', 'button 0 L2 1', 'button 0 L1 1', 'button 1 right 1', 'button 2 south 1', \
                    'button 3 south 1', 'button 4 south 1', 'counts -7':
            game.wait_for(line)
        self.assertTrue(game.running())

    def test_four_pads_by_a_setting_a_steam_deck_and_a_waking_touch(self):
        panel, deck, screen = self.gadget('panel', KEYS), self.gadget('deck', DECK), self.gadget('screen', MULTITOUCH)
        game = self.game(env='FBKIT_PANEL=4 FBKIT_DIM=2')
        self.guest.run('sleep 3')
        screen.touch(160, 100)
        panel.send('KEY_9=1, KEY_RIGHTCTRL=1, KEY_KP4=1, KEY_8=1')
        deck.send('BTN_X=1 ABS_HAT2Y=32767')
        for line in 'button 0 service 1', 'button 2 south 1', 'button 3 left 1', 'button 3 coin 1', \
                    'button 4 west 1', 'axis 4 L2 32767':
            game.wait_for(line)
        self.assertNotIn('touch', game.output())
        screen.touch(160, 100)
        game.wait_for('touch 1')

    def test_a_long_hold_calls_the_staff_and_taps_do_not(self):
        screen = self.gadget('screen', MULTITOUCH)
        game = self.game(env='FBKIT_LOCKED=1 FBKIT_STAFF_EXIT=hold-top-left')
        for _ in range(4):
            screen.touch(30, 30)
        game.wait_for('touch 0', 4)
        screen.send('ABS_MT_TRACKING_ID=1')
        self.guest.run('sleep 2')
        self.assertTrue(game.running())
        self.assertEqual(game.wait(), 0)

    def test_a_hung_game_ends_by_the_chord_that_nobody_plays(self):
        panel = self.gadget('panel', ENCODER)
        game = self.guest.start('probe', vt=1, user='player')
        self.wait_for_log('pid')
        wait_until(lambda: panel.send('KEY_H=1, KEY_H=0') or 'down 35' in self.log(), 'the hang')
        panel.send('KEY_LEFTCTRL=1, KEY_LEFTALT=1, KEY_BACKSPACE=1, KEY_BACKSPACE=0', 'KEY_BACKSPACE=1')
        self.assertEqual(game.wait(), 128 + 2)

    def test_the_launcher_starts_a_game_and_gets_it_back(self):
        panel = self.gadget('panel', ENCODER)
        launcher = self.guest.start('fbkit', vt=1, user='player', env='FBKIT_AUDIO=none FBKIT_LOCKED=1')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        panel.send('KEY_RIGHT=1, KEY_RIGHT=0', 'KEY_LEFTCTRL=1, KEY_LEFTCTRL=0')
        wait_until(lambda: self.guest.run(f'cat /proc/{launcher.pid}/task/{launcher.pid}/children'), 'a game')
        wait_until(lambda: panel.send('KEY_1=0 KEY_5=0', 'KEY_1=1 KEY_5=1') or self.guest.run('sleep 1.5')
                   or shows_menu(self.guest.screenshot()), 'the menu')


class EveryGame(GadgetTest):
    """With no keyboard: only a panel's stick, fire and start, and a touch screen."""
    setup = Setup(devices=VGA, modules=['bochs', 'uinput'])

    def start(self, program, *options):
        """In its table of high scores, any score is the best."""
        record = struct.pack('<II', 1, 64) + struct.pack('<i4s', -1, b'LOW') * 8
        (self.guest.share / program).mkdir()
        (self.guest.share / program / 'scores.save').write_bytes(
            b'fbksave\n' + struct.pack('<II', 1, zlib.crc32(record)) + record)
        self.recording = self.guest.share / f'{program}.rec'
        self.recording.touch()
        game = self.guest.start(' '.join([program, '--report', *options]), vt=1,
                                env=f'FBKIT_AUDIO=none FBKIT_RECORD={program}.rec STATE_DIRECTORY=/run/share')
        self.guest.wait_for_graphics()
        for _ in range(3):
            self.wait_for_frames()
        return game

    def wait_for_frames(self):
        """Until the game has surely taken what was sent. Its recording changes with every frame."""
        for _ in range(3):
            before = self.recording.read_bytes()
            wait_until(lambda old=before: self.recording.read_bytes() != old, 'a frame')

    def each(self, act, *steps):
        for step in steps:
            act(*step) if isinstance(step, tuple) else act(f'KEY_{step}')
            self.wait_for_frames()

    def test_the_arcade_games(self):
        panel, screen = self.gadget('panel', ENCODER), self.gadget('screen', MULTITOUCH)
        programs = [path.name for path in (BUILD / 'bin').glob('fbkit-*') if b'New record!' in path.read_bytes()]
        self.assertGreaterEqual(len(programs), 4)
        for program in programs:
            with self.subTest(program):
                game = self.start(program, '--quick')
                self.each(panel.tap, 'LEFTCTRL')
                self.each(screen.touch, (20, 20), (160, 118))  # pause, and give up
                self.each(screen.touch, (109, 90), (173, 130), (173, 130), (205, 107), (20, 20))
                self.each(panel.tap, '1')
                panel.send('KEY_RIGHT=1 KEY_UP=1 KEY_LEFTCTRL=1')
                self.wait_for_frames()
                self.each(panel.tap, '1')
                panel.send('KEY_RIGHT=0 KEY_UP=0 KEY_LEFTCTRL=0')
                self.wait_for_frames()
                self.each(panel.tap, 'DOWN', 'DOWN', 'LEFTCTRL')
                self.each(panel.tap, 'LEFTCTRL', 'UP', 'UP', 'RIGHT', 'LEFTCTRL', '1', 'LEFTCTRL')
                screen.touch(160, 152)  # quit
                self.assertEqual(game.wait(), 0)
                self.assertIn('stick 1 -1\nfire 1\n', game.output())
                table = (self.guest.share / program / 'scores.save').read_bytes()[24:]
                self.assertEqual({name for _, name in struct.iter_unpack('<i3sx', table)}, {b'BA-', b'ACA', b'LOW'})

    def test_the_clock(self):
        panel = self.gadget('panel', ENCODER)
        clock = self.start('fbkit-clock')
        self.each(panel.tap, 'LEFTCTRL', 'LEFTCTRL', 'UP', 'RIGHT', 'DOWN', '1')
        clock.signal('TERM')
        self.assertEqual(clock.wait(), 0)
        self.assertIn('alarm 1 08:59', clock.output())
