"""Measuring lag and missed blanks on vkms, with programs/photodiode.c."""
import statistics

from machine import Setup

# No multiple of this is near a whole number of refreshes, so presses fall evenly over the time between two blanks.
PRESS_INTERVAL = 60.37


def vkms(hz=60, counted_time=True, modules=()):
    return Setup(devices=[], modules=['vkms', 'uinput', *modules], append=f'video=Virtual-1:640x480@{hz}',
                 counted_time=counted_time)


class Watched:
    """What the photodiode saw. Times are in milliseconds from its first line."""

    def __init__(self, guest, command, seconds, press_interval=PRESS_INTERVAL, watch_time=0, delay=0, beside=':'):
        self.output = guest.run(f'{beside} &\n'
                                f'photodiode {seconds} {press_interval} {watch_time} {delay} env {command} && wait')
        self.lines = [line.split() for line in self.output.splitlines()]
        self.start = min(numbers[0] for numbers in self.numbers('blank') + self.numbers('press'))
        self.presses = [self.time(time) for time, in self.numbers('press')]
        self.blanks = [(self.time(time), *rest) for time, *rest in self.numbers('blank')]

    def numbers(self, word):
        return [list(map(int, line[1:])) for line in self.lines if line[:1] == [word]]

    def time(self, nanoseconds):
        return (nanoseconds - self.start) / 1e6

    def lags(self, since=0, until=float('inf')):
        """From each press to the first blank whose left patch has counted it."""
        lags = []
        for count, press in enumerate(self.presses, 1):
            if since <= press < until:
                shown = next(time for time, _, left, _ in self.blanks if time > press and (left - count) % 256 < 64)
                lags.append(shown - press)
        return lags

    def mean_lag(self, since=0, until=float('inf')):
        return statistics.mean(self.lags(since, until))

    def runs(self, column, since=0):
        """Each picture in turn: its value, its onset, and how many blanks it lasted. The last is left out."""
        changes = [now for before, now in zip(self.blanks, self.blanks[1:]) if now[column] != before[column]]
        period = statistics.median(now[0] - before[0] for before, now in zip(self.blanks, self.blanks[1:]))
        return [(now[column], now[0], round((after[0] - now[0]) / period))
                for now, after in zip(changes, changes[1:]) if now[0] >= since]

    def missed(self, refreshes_per_tick=1, since=0, column=3):
        """How many blanks repeated a frame that had had its time, and how many blanks there were."""
        lengths = [length for _, _, length in self.runs(column, since)]
        return sum(max(length - refreshes_per_tick, 0) for length in lengths), sum(lengths)

    def missed_percent(self, *arguments, **named):
        missed, blanks = self.missed(*arguments, **named)
        return 100 * missed / blanks
