"""Long play under disturbance, and kills at random moments. `make test-soak` runs the long form."""
import os
import random
import re
import time

from machine import KEYBOARD, USB, USB_MODULES, VGA, Setup, wait_until
from pattern import wait_for_screen
from probe import ProbeTest, is_green

SECONDS, KILLS = (1800, 200) if os.environ.get('SOAK') else (0, 6)
SETUP = Setup(devices=VGA + KEYBOARD + USB + ['-audiodev', 'none,id=sound', '-device', 'AC97,audiodev=sound'],
              modules=['bochs', 'virtio_input', 'snd-intel8x0 ac97_clock=48000'] + USB_MODULES)


class Play(ProbeTest):
    setup = SETUP

    def wait_for_play(self, game):
        wait_for_screen(self.guest, is_green, 'soak')
        before = game.output().count('x')
        wait_until(lambda: self.guest.tap('x') or game.output().count('x') > before, 'the game to read keys')

    def switch_away_and_back(self, game):
        self.switch_to(2)
        self.switch_to(1)

    def plug_a_keyboard(self, game):
        nodes = self.guest.run('echo /dev/input/*')
        self.guest.qmp('device_add', driver='usb-kbd', id='extra')
        wait_until(lambda: self.guest.run('echo /dev/input/*') != nodes, 'the keyboard to come')
        self.wait_for_play(game)
        self.guest.qmp('device_del', id='extra')
        wait_until(lambda: self.guest.run('echo /dev/input/*') == nodes, 'the keyboard to go')

    def stop_and_continue(self, game):
        game.signal('STOP')
        self.guest.wait_for_text()
        game.signal('CONT')

    def load_the_cpu(self, game):
        self.guest.attempt('for n in 1 2 3; do timeout 1 sh -c "while :; do :; done" & done; wait')

    def footprint(self, game):
        """Of the game and its watcher: descriptors, threads, and private memory in KiB."""
        processes = [f'/proc/{pid}' for pid in [game.pid] + self.guest.watchers()]
        status = self.guest.run('cat ' + ' '.join(f'{path}/status' for path in processes))
        _, links = self.guest.attempt('ls -l ' + ' '.join(f'{path}/fd' for path in processes))  # some may close
        descriptors = [line for line in links.splitlines() if '->' in line and not re.search('/run/home|/proc', line)]
        self.assertGreater(len(descriptors), 10)
        return len(descriptors), *(sum(map(int, re.findall(rf'{name}:\s+(\d+)', status)))
                                   for name in ('Threads', 'RssAnon'))

    def test_memory_and_descriptors_stay_flat(self):
        chance = random.Random(1)
        game = self.guest.start('busy', vt=1, user='player')
        self.wait_for_play(game)
        disturbances = [self.switch_away_and_back, self.plug_a_keyboard, self.stop_and_continue, self.load_the_cpu]
        deadline, rounds, first = time.monotonic() + SECONDS, 0, None
        while rounds < 2 or time.monotonic() < deadline:
            for disturb in disturbances if rounds == 0 else chance.sample(disturbances, len(disturbances)):
                disturb(game)
                self.wait_for_play(game)
            wait_until(lambda: 'pcmC' in self.guest.attempt(f'ls -l /proc/{game.pid}/fd')[1], 'the sound to return')
            first = first or tuple(map(max, *(self.footprint(game) for _ in range(3))))
            rounds += 1
            wait_until(lambda: all(now <= then + slack for now, then, slack
                                   in zip(self.footprint(game), first, (0, 0, 512))),
                       lambda: f'{self.footprint(game)} to fall to {first}, in round {rounds}')
        print(f'{rounds} rounds. Descriptors, threads and KiB: {first} after the first, {self.footprint(game)} now')
        self.guest.tap('esc')
        self.assertEqual(game.wait(), 0)


class Kills(ProbeTest):
    setup = SETUP

    def test_the_console_and_the_save_outlive_any_kill(self):
        chance, saved = random.Random(1), 0
        self.start_shell()
        for kill in range(KILLS):
            self.guest.type('busy\n')
            pid = wait_until(lambda: self.guest.attempt('pidof busy')[1].split(), 'the game')[-1]
            if kill % 2:  # the others die while they start
                wait_for_screen(self.guest, is_green, 'soak')
            time.sleep(chance.uniform(0, 0.6))
            self.guest.run(f'kill -{chance.choice(["KILL", "KILL", "SEGV", "ABRT", "TERM"])} {pid}')
            wait_until(lambda: self.guest.attempt(f'kill -0 {pid}')[0] and not self.guest.watchers(), 'the end')
            self.assert_console_is_back()
            number = int(self.guest.run('busy check'))
            self.assertGreaterEqual(number, saved)
            saved = number
        self.assertGreater(saved, 0)
