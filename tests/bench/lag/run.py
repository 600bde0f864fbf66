"""From a press to the screen and to the sound card, on a real kernel in QEMU. docs/performance.md has the method."""
import contextlib
from pathlib import Path

from lag import PRESS_INTERVAL, Watched, vkms
from machine import Machine
from test_sound_timing import measure

SECONDS = 10
RECORDINGS = Path('tests/unit/games/recordings').resolve()
SDL = 'SDL_VIDEODRIVER=kmsdrm /run/build/bench/sdl_game'
PYGAME = f'/usr/bin/python3 {Path(__file__).resolve().with_name("pygame_game.py")}'
SCHEDULES = {'fbkit': 'FBKIT_SCHEDULE=late', 'early schedule': 'FBKIT_SCHEDULE=early'}


def row(name, cells):
    print(f'  {name:32}' + ''.join(f' | {cell:>17}' for cell in cells), flush=True)


def compare(guest, name, arguments='', env='', with_sdl=True, since=0, refreshes_per_tick=1, **watching):
    commands = [f'{schedule} {env} lag_game' for schedule in SCHEDULES.values()] + [SDL] * with_sdl
    runs = [Watched(guest, f'{command} {arguments}', SECONDS, **watching) for command in commands]
    row(name, [f'{seen.mean_lag(since):.1f} ms, {seen.missed_percent(refreshes_per_tick, since):.1f}%'
               for seen in runs])


def warm_up(guest):
    """While the guest waits for a file from the host, counted time races on."""
    for command in 'lag_game', SDL:
        guest.attempt(f'photodiode 2 0 0 0 env {command}')


def in_counted_time():
    print('\nThe mean from a press to its flip, and the blanks missed: vkms at 640x480, in counted time')
    row('', [*SCHEDULES, 'SDL2'])
    with contextlib.closing(Machine(vkms(modules=['snd-aloop']))) as guest:
        warm_up(guest)
        compare(guest, 'next to no work')
        compare(guest, '3 ms of work', 'work=3')
        compare(guest, '2 ms, and 7 ms twice a second', 'work=2 spike=7')
        compare(guest, 'from 2 s after one late frame', 'work=0.1 late=17 late_frame=60', since=3000)
        compare(guest, 'two pages', 'pages=2', with_sdl=False)
        compare(guest, '30 ticks a second', 'fps=30', with_sdl=False, refreshes_per_tick=2)
        compare(guest, 'a framebuffer that waits', env='FBKIT_DISPLAY=/dev/fb0', with_sdl=False, delay=2)
        # These 16 presses are spread evenly over a refresh.
        stills = [Watched(guest, f'{schedule} lag_game still=1', 93, 6007.05, 60) for schedule in SCHEDULES.values()]
        row('a press after 6 s of stillness', [f'{seen.mean_lag():.1f} ms' for seen in stills])
        measure(guest, 1)
        sound = {device: measure(guest, 100, env=f'FBKIT_AUDIO={device}') for device in ('auto', 'hw:0')}
    with contextlib.closing(Machine(vkms(hz=120))) as guest:
        warm_up(guest)
        compare(guest, '120 Hz, 120 ticks a second', 'fps=120')
        compare(guest, '120 Hz, 60 ticks a second', with_sdl=False, refreshes_per_tick=2)
    print('\nThe mean from a press to the sound card: snd-aloop, in counted time')
    for device, result in sound.items():
        row(device, [f'{float(result["press_ms"]):.1f} ms' if result['clicks'] == '110' else 'no sound'])


def time_slow_starter(guest, command):
    """Python may take seconds to start, and lose the presses of that time. Wide spacing tells how many."""
    seen = Watched(guest, command, SECONDS + 4, press_interval=2 * PRESS_INTERVAL)
    last = seen.presses.pop()
    counted = [left for time, _, left, _ in seen.blanks if time < last][-1]
    del seen.presses[:len(seen.presses) - counted]
    return f'{seen.mean_lag(last - 5000):.1f} ms, {seen.missed_percent(1, last - 5000):.1f}%'


def with_pygame():
    print('\nThe same for a pygame loop of 320x240, scaled to the screen')
    row('', ['fbkit run', "SDL2's KMS"])
    with contextlib.closing(Machine(vkms())) as guest:
        commands = f'fbkit run {PYGAME}', f'SDL_VIDEODRIVER=kmsdrm {PYGAME}'
        for command in commands:
            guest.attempt(f'photodiode 6 0 0 0 env {command}')
        for name, pacing in ('paced by vsync', 'vsync'), ('paced by Clock.tick(60)', 'tick'):
            row(name, [time_slow_starter(guest, f'{command} {pacing}') for command in commands])


def beside_a_hog():
    """The schedules take turns, so that the host's own load falls on both alike."""
    print('\nBlanks that showed no new frame: in real time, on one emulated core, beside a CPU hog')
    row('', SCHEDULES)
    games = {game: f'FBKIT_REPLAY={RECORDINGS}/{game}.rec fbkit-{game}'
             for game in ('pong', 'shooter', 'brawl', 'scroller')}
    with contextlib.closing(Machine(vkms(counted_time=False))) as guest:
        guest.start('sh -c "while :; do :; done"')
        for name, command in {'next to no work': 'lag_game', **games}.items():
            counts = {schedule: [] for schedule in SCHEDULES.values()}
            for schedule in [*counts, *reversed(counts)]:
                seen = Watched(guest, f'FBKIT_AUDIO=none {schedule} {command}', 10, press_interval=0)
                counts[schedule].append(seen.missed(since=2000, column=1))
            totals = [[sum(column) for column in zip(*runs)] for runs in counts.values()]
            row(name, [f'{100 * missed / blanks:.1f}%' for missed, blanks in totals])


if __name__ == '__main__':
    in_counted_time()
    with_pygame()
    beside_a_hog()
