"""Every game and both editors on a real kernel, played by injected keys. Screenshots go to BUILD/screenshots."""
import re

from machine import BUILD, KEYBOARD, VGA, GuestTest, Setup, wait_until

BAT_CORES = (16, 0xE2F6FF), (304, 0xFFDCEC)  # the column and colour of the light in each bat


def colors(shot):
    return len({shot.pixel(x, y) for y in range(0, shot.height, 6) for x in range(0, shot.width, 6)})


class Games(GuestTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

    def start(self, command):
        game = self.guest.start(command, vt=1, user='player', env='FBKIT_AUDIO=none')
        self.guest.wait_for_graphics()
        wait_until(lambda: colors(self.guest.screenshot()) > 16, 'a picture')
        return game

    def bat_heights(self):
        """In the game's pixels, which are doubled on a 640×480 screen. None for a bat that is not there."""
        shot = self.guest.screenshot()
        rows = [[y for y in range(36, 190) if shot.pixel(2 * x, 40 + 2 * y) == color] for x, color in BAT_CORES]
        return [(found[0] + found[-1] + 1) // 2 if found else None for found in rows]

    def test_pong_is_played_by_two(self):
        game = self.start('fbkit-pong --report')
        self.guest.tap('down')
        self.guest.tap('ret')
        wait_until(lambda: self.bat_heights() == [112, 112], 'both bats in the middle')
        self.guest.hold('k', 'z')
        wait_until(lambda: self.bat_heights() == [175, 49], 'the bats to part')
        self.guest.release('k', 'z')
        self.guest.hold('a', 'm')
        wait_until(lambda: self.bat_heights() == [49, 175], 'the bats to change ends')
        wait_until(lambda: 0x3B8FF0 == (shot := self.guest.screenshot()).pixel(2 * 14, 40 + 2 * 19) or
                   0xDC389C == shot.pixel(2 * 306, 40 + 2 * 19), 'a point on the scoreboard')
        self.guest.release('a', 'm')
        self.guest.screenshot().save(BUILD / 'screenshots' / 'pong-match.png')
        status = self.guest.run(f'cat /proc/{game.pid}/status')
        self.assertLessEqual(int(re.search(r'VmHWM:\s*(\d+)', status)[1]), 8 * 1024)
        self.guest.tap('esc')
        self.guest.tap('ctrl', 'c')
        game.wait()
        self.assertRegex(game.output(), r'page pause\ndemo 0\nplayers 2\n')
        self.assertNotIn('points 0 0', game.output())
        self.guest.wait_for_text()

    def test_the_fox_runs_and_collects_gems(self):
        game = self.start('fbkit-scroller --report')
        self.guest.tap('ret')

        def score():
            shot = self.guest.screenshot()
            return [shot.pixel(x, y) == 0xFFDC4C for x in range(540, 630, 2) for y in range(54, 72, 2)]

        wait_until(lambda: any(score()), 'the score')
        nothing = score()
        self.guest.hold('right')
        wait_until(lambda: self.guest.tap('spc') or score() != nothing, 'a score')
        self.guest.release('right')
        self.guest.screenshot().save(BUILD / 'screenshots' / 'scroller-play.png')
        self.guest.tap('ctrl', 'c')
        game.wait()
        self.assertRegex(game.output(), r'page play\ndemo 0\n(.*\n)*score [1-9]')
        self.guest.wait_for_text()

    def test_iris_talks_to_her_grandmother(self):
        game = self.start('fbkit-quest --report')
        self.guest.tap('ret')

        def shows(color, x, y):
            return self.guest.screenshot().pixel(2 * x, 40 + 2 * y) == color

        wait_until(lambda: shows(0xE03C40, 8, 10), 'a heart')
        self.guest.hold('up')  # as far as the well, where she answers too
        wait_until(lambda: self.guest.tap('spc') or shows(0xFFDC4C, 160, 130), 'the panel')
        self.guest.release('up')
        self.guest.screenshot().save(BUILD / 'screenshots' / 'quest-talk.png')
        self.guest.tap('ctrl', 'c')
        game.wait()
        self.assertRegex(game.output(), r'page play\ndemo 0\n(.*\n)*sword 1')
        self.guest.wait_for_text()

    def start_editor(self, command):
        editor = self.guest.start(command, vt=1, user='player')
        self.guest.wait_for_graphics()
        wait_until(lambda: self.guest.screenshot().pixel(60, 60 + 36) == 0xFFB83D, 'the first tool to be lit')
        return editor

    def test_the_sprite_editor_asks_and_saves(self):
        saved = self.guest.share / 'dot.spf'
        saved.unlink(missing_ok=True)
        editor = self.start_editor('fbkit edit --cell 2x1 dot.spf')
        for keys in ['spc'], ['left'], ['spc'], ['ctrl', 'z'], ['esc'], ['ret']:
            self.guest.tap(*keys)
        self.assertEqual(editor.wait(), 0, editor.output())
        self.assertEqual(saved.read_bytes(), bytes([2, 1, 0, 5]))
        self.guest.wait_for_text()

    def test_the_path_editor_keeps_work_through_ctrl_c(self):
        editor = self.start_editor('fbkit paths one.paths')
        for keys in ['spc'], ['n']:
            self.guest.tap(*keys)
        self.guest.type('up\n')
        wait_until(lambda: self.guest.screenshot().pixel(287, 60 + 160) == 0xEEF1FA, 'the point')
        self.guest.screenshot().save(BUILD / 'screenshots' / 'fbkit-paths.png')
        self.guest.tap('ctrl', 'c')
        editor.wait()
        kept = re.search(r'unsaved work is in (\S+paths)', editor.output())
        self.assertIn('path up\n160 100', self.guest.run(f'cat {kept[1]}'))
        self.guest.wait_for_text()

    def test_every_game_runs(self):
        programs = sorted(path.name for path in (BUILD / 'bin').glob('fbkit-*') if path.name != 'fbkit-deb')
        self.assertIn('fbkit-pong', programs)
        for program in programs:
            with self.subTest(program):
                game = self.start(program)
                title = self.guest.screenshot()
                self.guest.tap('ret')
                wait_until(lambda: (shot := self.guest.screenshot()) != title and colors(shot) > 16, 'it to go on')
                self.guest.screenshot().save(BUILD / 'screenshots' / f'{program}.png')
                self.assertTrue(game.running(), game.output())
                game.signal('TERM')
                self.assertEqual(game.wait(), 0, game.output())
                self.guest.wait_for_text()
