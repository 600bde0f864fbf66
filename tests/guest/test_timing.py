"""Frames against a real kernel's vertical blank, which vkms supplies. The guest runs in counted time."""
from lag import Watched, vkms
from machine import GuestTest

REFRESH = 1000 / 59.94


class LagTest(GuestTest):
    def check(self, command, most_lag, refreshes_per_tick=1, seconds=5, **watching):
        seen = Watched(self.guest, command, seconds, **watching)
        self.assertLess(seen.mean_lag(), most_lag)
        self.assertLess(seen.missed_percent(refreshes_per_tick), 0.5)

    def check_flashes(self, command, refresh):
        seen = Watched(self.guest, command, 16, press_interval=0)
        runs = {grey: (onset, length) for grey, onset, length in seen.runs(column=3)}
        flashes = seen.numbers('flash')
        self.assertEqual(len(flashes), 40)
        for number, asked, promised, onset, late, lasted, end_late in flashes:
            self.assertAlmostEqual(seen.time(onset), runs[number][0], delta=0.01)
            self.assertEqual(lasted, runs[number][1])
            self.assertEqual(lasted, 1 + number % 4 + end_late)
            self.assertEqual(end_late > 0, number % 10 == 0)
            if asked:
                self.assertEqual(late, 0)
                self.assertAlmostEqual(onset / 1e6, promised / 1e6, delta=0.05)
                self.assertAlmostEqual(onset / 1e6, asked / 1e6, delta=refresh / 2 + 0.05)
        return seen, runs


class Lag(LagTest):
    setup = vkms(modules=['snd-aloop', 'vfb vfb_enable=1 videomemorysize=33554432 mode_option=1920x1080-32'])

    def test_next_to_no_work(self):
        self.check('lag_game', 11)

    def test_3_ms_of_work(self):
        self.check('lag_game work=3', 14)

    def test_a_large_mirror_on_the_only_core_adds_none(self):
        sample = 'for i in 2 1; do sleep $i; dd if=/dev/fb1 bs=7680 skip=540 count=1 2>/dev/null | md5sum; done'
        alone = Watched(self.guest, 'lag_game work=3', 4)
        mirrored = Watched(self.guest, 'FBKIT_MIRROR=auto lag_game work=3', 4, beside=sample)
        self.assertLess(mirrored.mean_lag(), alone.mean_lag() + 0.5)
        self.assertLess(mirrored.missed_percent(), 0.5)
        self.assertEqual(len({line[0] for line in mirrored.lines if line[-1:] == ['-']}), 2)  # its picture moved

    def test_2_ms_of_work_and_sometimes_7(self):
        self.check('lag_game work=2 spike=7', 19, seconds=10)

    def test_one_late_frame_costs_one_blank_and_two_seconds(self):
        for display, delay in ('auto', 0), ('/dev/fb0', 2):
            seen = Watched(self.guest, f'FBKIT_DISPLAY={display} lag_game late=17 late_frame=60', 6, delay=delay)
            self.assertEqual(seen.missed()[0], 1)
            self.assertEqual(seen.numbers('reported'), [[1]])
            self.assertLess(seen.mean_lag(since=3000), 11)

    def test_a_frame_of_25_ms_costs_two_blanks(self):
        self.assertEqual(Watched(self.guest, 'lag_game late=25 late_frame=60', 3).missed()[0], 2)

    def test_work_that_comes_only_with_a_press_is_learnt_from_two(self):
        seen = Watched(self.guest, 'lag_game still=1 work=3', 12, press_interval=1360.4, watch_time=60)
        self.assertLess(max(seen.lags()[2:]), 14 + REFRESH / 2)

    def test_a_slow_first_frame(self):
        self.assertLess(Watched(self.guest, 'lag_game late=45', 5).mean_lag(since=2000), 11)

    def test_the_early_schedule(self):
        seen = Watched(self.guest, 'FBKIT_SCHEDULE=early lag_game', 5)
        self.assertAlmostEqual(seen.mean_lag(), REFRESH * 1.5 - 1, delta=0.5)

    def test_two_pages(self):
        self.check('lag_game pages=2', 11)

    def test_30_ticks_a_second(self):
        self.check('lag_game fps=30', 11 + REFRESH / 2, refreshes_per_tick=2)

    def test_a_framebuffer_that_waits_for_its_blank(self):
        self.check('FBKIT_DISPLAY=/dev/fb0 lag_game', 11, delay=2)

    def test_the_first_press_after_a_still_picture(self):
        """The kernel turns an unused blank off after five seconds. No press may wait a refresh more than it must."""
        for display, delay in ('auto', 0), ('/dev/fb0', 2):
            seen = Watched(self.guest, f'FBKIT_DISPLAY={display} lag_game still=1', 32, press_interval=6009.2,
                           watch_time=60, delay=delay)
            self.assertEqual(len(seen.lags()), 6)
            self.assertLess(max(seen.lags()), 11 + REFRESH / 2)
            self.assertEqual(seen.numbers('reported'), [[0]])

    def test_exact_frames(self):
        self.check_flashes('flashes fps=20 pages=2', REFRESH)
        seen, runs = self.check_flashes('flashes', REFRESH)
        self.assertEqual(runs[41][1], 2)
        self.assertEqual(seen.numbers('ordinary'), [[1, 1]])

    def test_the_reaction_time_example(self):
        Watched(self.guest, 'reaction_time', 1, press_interval=0, beside='sound_lag listen 1')  # reads the files in
        seen = Watched(self.guest, 'sh -c "exec reaction_time >/run/trials"', 20, press_interval=1900,
                       beside='sound_lag listen 22 >/run/beeps')
        beeps = [seen.time(int(time)) for time in self.guest.run('cat /run/beeps').split()]
        trials = [line.split(',') for line in self.guest.run('cat /run/trials').splitlines()[1:]]
        flashes = [(onset, length) for grey, onset, length in seen.runs(column=3) if grey == 255]
        self.assertGreater(len(trials), 5)
        self.assertGreaterEqual(min(len(beeps), len(flashes)), len(trials))
        answered = 0
        for (onset, late, shown, reaction), (seen_onset, seen_length), beep in zip(trials, flashes, beeps):
            self.assertEqual((int(late), int(shown), seen_length), (0, 3, 3))
            self.assertAlmostEqual(seen.time(int(onset)), seen_onset, delta=0.01)
            self.assertAlmostEqual(beep, seen_onset, delta=1)
            if reaction:
                answered += 1
                self.assertLess(min(abs(press - seen_onset - float(reaction)) for press in seen.presses), 0.2)
        self.assertGreater(answered, 2)


class Lag120Hz(LagTest):
    setup = vkms(hz=120)

    def test_60_ticks_a_second(self):
        self.check('lag_game', 11, refreshes_per_tick=2)

    def test_120_ticks_a_second(self):
        self.check('lag_game fps=120', 11 - REFRESH / 4)

    def test_exact_frames(self):
        self.check_flashes('flashes', REFRESH / 2)
