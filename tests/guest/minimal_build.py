"""The build with every option off, on a real kernel."""
import test_console
from gadgets import MULTITOUCH, XBOX, GadgetTest
from machine import VGA, Setup


class Endings(test_console.OnFbdev):
    def test_a_lock_is_refused_before_the_console_is_taken(self):
        self.start_shell()
        self.guest.run('mkdir -p config/fbkit; echo FBKIT_LOCKED=1 >config/fbkit/fbkit.conf')
        for program in 'probe', 'pattern', 'fbkit', 'fbkit keys':
            for env in 'FBKIT_LOCKED=1', 'XDG_CONFIG_HOME=/run/share/config':
                game = self.guest.start(program, user='player', env=env)
                self.assertEqual(game.wait(), 1)
                self.assertIn('CONFIG_KIOSK=n', game.output())
        self.assert_console_is_back()

    def test_the_shared_library_gives_the_console_back(self):
        self.start_shell()
        for signal in 'SEGV', 'ABRT', 'KILL', 'TERM':
            game = self.guest.start('high_score')
            self.guest.wait_for_graphics()
            game.signal(signal)
            game.wait()
            self.assert_console_is_back()

    def test_bench(self):
        self.assertRegex(self.guest.run('fbkit bench'), r'(?s)on /dev/fb0 .*wholly changed +\d')


class DroppedDevices(GadgetTest):
    """Without the PC's own keyboard and mouse."""
    setup = Setup(devices=VGA, modules=['bochs', 'uinput'], append='i8042.nokbd i8042.noaux')

    def test_they_are_left_alone_and_explained(self):
        self.gadget('Pad', XBOX)
        self.gadget('Panel', MULTITOUCH)
        doctor = self.guest.start('fbkit doctor', vt=1, user='player', env='FBKIT_AUDIO=none')
        self.assertEqual(doctor.wait(), 1)
        self.assertRegex(doctor.output(), r'Pad: pad\n.*CONFIG_PADS=n')
        self.assertRegex(doctor.output(), r'Panel: touchscreen\n.*CONFIG_TOUCH=n')
        self.assertRegex(doctor.output(), r'PROBLEM .*CONFIG_TOUCH=n')

        game = self.game()
        buttons = self.gadget('Buttons', 'KEY_ENTER')
        game.wait_for('added Buttons')
        buttons.send('KEY_ENTER=1')
        game.wait_for('key ENTER 1')
        self.assertEqual(game.output().count('added'), 1)
        self.assertEqual(self.guest.run(f'ls -l /proc/{game.pid}/fd').count('/dev/input/event'), 1)
