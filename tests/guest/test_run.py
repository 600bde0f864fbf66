"""`fbkit run`: what a program of each library sees, and one of Debian's games of each kind."""
import subprocess
from pathlib import Path

from foreign import GAMES, KMS, ForeignTest
from gadgets import MOUSE, MULTITOUCH, XBOX, Gadget
from machine import wait_until
from pattern import wait_for_screen
from test_launcher import shows_menu


class Run(ForeignTest):
    setup = KMS

    def compile(self, name, library):
        flags = subprocess.check_output(['pkg-config', '--cflags', '--libs', library], text=True).split()
        source = Path(__file__).with_name('probes') / f'{name}.c'
        subprocess.run(['cc', source, '-o', self.guest.share / name, *flags], check=True)

    def start(self, name, library):
        self.compile(name, library)
        return self.guest.start(f'fbkit run ./{name}', vt=1, user='player')

    def wait_for_pixels(self, name, pixels):
        wait_for_screen(self.guest, lambda shot: all(shot.pixel(*at) == rgb for at, rgb in pixels.items()), name)

    def end(self, program):
        self.guest.tap('ctrl', 'c')
        self.assertEqual(program.wait(), 0)
        self.assertIn('ended', program.output())
        self.guest.wait_for_text()

    def test_sdl(self):
        pad, mouse, panel = (Gadget(self.guest, *kind) for kind in
                             [('pad', XBOX), ('mouse', MOUSE), ('panel', MULTITOUCH)])
        program = self.start('sdl_probe', 'sdl2')
        program.wait_for('desktop 640x480')
        self.wait_for_pixels('run-sdl', {(19, 19): 0x123456, (20, 20): 0xff8000,
                                         (59, 59): 0xff8000, (60, 60): 0x123456})
        self.guest.hold('shift', 'a')
        program.wait_for('key A 1 shift 1\ntext A')
        self.guest.release('shift', 'a')
        program.wait_for('key A 0 shift 0')
        self.step('50,25')
        program.wait_for('click 1 at 159,59')
        panel.send('ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=160 ABS_MT_POSITION_Y=360, ABS_MT_TRACKING_ID=-1')
        program.wait_for('finger 0.25,0.75')
        program.wait_for('controller 1')
        pad.send('BTN_B=1')
        program.wait_for('button b')

        self.guest.tap('r')
        program.wait_for('key R 0')
        mouse.send('REL_X=-5000', 'REL_X=-40')  # the second move is beyond the edge
        wait_until(lambda: program.output().count('moved -') >= 2, program.output)
        self.guest.tap('s')
        self.wait_for_pixels('run-sdl-resized', {(79, 0): 0, (80, 0): 0x123456, (110, 30): 0xff8000, (560, 0): 0})
        self.guest.tap('g')
        program.wait_for('asks for OpenGL')
        self.end(program)

    def test_the_launcher_runs_one_and_its_question_before_quitting_is_seen(self):
        self.compile('sdl_probe', 'sdl2')
        self.guest.run('mkdir -p ~/.local/share/fbkit/games; ln -s $PWD/sdl_probe ~/.local/share/fbkit/games')
        launcher = self.guest.start('fbkit', vt=1, user='player')
        wait_for_screen(self.guest, shows_menu, 'launcher')
        for key in ['left'] * 5 + ['ret']:  # past the four tools
            self.step(key)
        self.wait_for_pixels('run-launched', {(20, 20): 0xff8000})
        self.guest.tap('k')
        self.guest.tap('ctrl', 'c')
        launcher.wait_for('asked to quit')
        self.guest.tap('s')
        self.wait_for_pixels('run-asked', {(79, 0): 0, (110, 30): 0xff8000})
        self.guest.tap('k')
        self.guest.tap('ctrl', 'c')
        wait_for_screen(self.guest, shows_menu, 'launcher-again')

    def test_allegro(self):
        pad = Gadget(self.guest, 'pad', XBOX)
        program = self.start('allegro_probe', 'allegro')
        for number, depth in enumerate([8, 15, 16, 24, 32, 8]):
            if number:
                self.guest.tap('spc')
            edge = 40 + 20 * number
            self.wait_for_pixels(f'run-allegro-{depth}', {(edge - 1, 20): 0xffff00, (edge, 20): 0x0000ff})
            program.wait_for(f'depth {depth}')
        self.guest.hold('left')
        self.guest.tap('shift', 'q')
        program.wait_for('typed Q, left 1')
        self.guest.release('left')
        self.step('50,25')
        program.wait_for('click 1 at 159,59')
        pad.send('ABS_X=-32768 BTN_A=1')
        program.wait_for('button, x -128')
        pad.send('BTN_A=0')
        is_heard = self.listen()
        self.guest.tap('m')
        program.wait_for('sound 0')
        wait_until(is_heard, 'the MIDI note')
        self.end(program)

    def test_a_killed_game_gives_the_console_back(self):
        for name, library, greeting in ('allegro_probe', 'allegro', 'depth 8'), ('sdl_probe', 'sdl2', 'desktop'):
            program = self.start(name, library)
            program.wait_for(greeting)
            self.guest.type('abc')
            program.signal('KILL')
            program.wait()
            self.guest.wait_for_text()
            self.assertEqual(self.guest.vt_text().strip(), '')

    def test_a_program_with_neither_library_is_told_so(self):
        program = self.guest.start('fbkit run /usr/bin/env true', vt=1)
        program.wait_for('did not use Allegro 4 or SDL 2')


class Games(ForeignTest):
    setup = KMS

    def test_one_game_of_each_kind(self):
        for game in 'excellent-bifurcation', 'vectoroids', 'pathological':
            with self.subTest(game):
                self.play(game, GAMES[game])
