"""Arcade controls, on a real kernel."""
from gadgets import KEYS, GadgetTest
from machine import VGA, Setup, wait_until
from pattern import wait_for_screen
from probe import ProbeTest
from test_launcher import shows_menu

ENCODER = f'id=3:d209:450:0 {KEYS}'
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
