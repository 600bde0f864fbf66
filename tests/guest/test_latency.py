"""The latency lab's figures, on sources whose true answer is known. In counted time, the host's load changes none."""
import csv
import json
import math
import random
import shlex

from gadgets import KEYS, MOUSE
from lag import Watched, vkms
from machine import BUILD, GuestTest

LINES = '/sys/devices/platform/gpio-sim.0/gpiochip0'
MAKE_CHIP = f'''set -e; busybox mount -t configfs none /sys/kernel/config; cd /sys/kernel/config/gpio-sim
mkdir -p rig/bank/line0; echo 2 >rig/bank/num_lines; echo GPIO17 >rig/bank/line0/name; echo 1 >rig/live
echo pull-up >{LINES}/sim_gpio0/pull'''


def tapping(hz, dice):
    """Down for 64 ms and up for 96, each ±5, as a device polled at that rate reports it. 0 is not polled."""
    time = 0
    for edge in range(100):
        time += (64e3 if edge % 2 else 96e3) + dice.uniform(-5e3, 5e3)
        yield math.ceil(time * hz / 1e6) * 1e6 / hz if hz else time, f'KEY_Z={1 - edge % 2}'


class LabTest(GuestTest):
    setup = vkms(modules=['gpio-sim', 'uhid', 'hid-playstation', 'hid-nintendo'])

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.guest.run(MAKE_CHIP)

    def measure(self, arguments, sources, wrapper='', wait=1):
        """Runs the lab while the sources run. An idle guest's clock races, so it is all one command."""
        start = ''.join(f'{source} >/dev/null & pids="$pids $!"\n' for source in sources)
        self.guest.run(f'export PLAY_FROM=$(cut -d" " -f1 /proc/uptime)\n{start}sleep {wait}\n'
                       f'{wrapper} sh -c "exec fbkit latency --json {arguments} >result.json"\n'
                       'status=$?; kill $pids; wait; exit $status')
        self.result = json.loads((self.guest.share / 'result.json').read_text())
        return {device['name']: device for device in self.result['devices']}

    def player(self, name, words, reports):
        """A device that starts its reports two seconds after the lab has started."""
        lines = [f'{3e6 + time:.0f} {report}\n' for time, report in reports]
        (self.guest.share / f'{name}.times').write_text(''.join(lines))
        return shlex.join(['gadget', name, words, f'play {name}.times'])

    def keep(self, name):
        (BUILD / 'tests/guest' / name).write_bytes((self.guest.share / name).read_bytes())


class Lab(LabTest):
    def test_rates_are_right_or_withheld(self):
        dice = random.Random(1)
        keyboards = {'fast': 1000, 'slow': 200, 'wired': 0}
        mice = {'skipping': 0.5, 'lossy': 0.2}
        sources = [self.player(name, KEYS, tapping(hz, dice)) for name, hz in keyboards.items()]
        for slot, (name, loss) in enumerate(mice.items()):
            polls = [2e6 * slot + 1000 * poll + 500 for poll in range(1500) if dice.random() > loss]
            sources.append(self.player(name, MOUSE, [(time, 'REL_X=1') for time in polls]))
        bursts = [4e6 + 7500 * poll + 110 * part for poll in range(200) for part in range(3)]
        sources.append(self.player('bursts', MOUSE, [(time, 'REL_X=1') for time in bursts]))
        devices = self.measure('--seconds 11 --report rates.html', sources)
        self.keep('rates.html')

        for name, hz in keyboards.items():
            self.assertEqual(devices[name]['rate_hz'], hz or None, name)
        self.assertIn('not polled', devices['wired']['rate_unknown'])
        for name, loss in mice.items():
            self.assertAlmostEqual(devices[name]['rate_hz'], 1000, delta=5)
            self.assertAlmostEqual(devices[name]['delivered_hz'], 1000 * (1 - loss), delta=40)
            self.assertAlmostEqual(devices[name]['missed_polls_percent'], 100 * loss, delta=4)
        for key, value in ('rate_hz', 133.3), ('delivered_hz', 400), ('burst_size', 3):
            self.assertAlmostEqual(devices['bursts'][key], value, delta=value / 100)
        self.assertNotIn('KEY_', (self.guest.share / 'rates.html').read_text())
        self.assertRegex('{date} {kernel} {board} {display_mode}'.format(**self.result),
                         r'^20\d\d-.*Z Linux \d.* Standard PC.* 640x480-32@60$')

    def test_a_reference_with_ignored_presses_and_a_long_delay(self):
        def presses(delay, code, ignored=()):
            return [(2e5 * press + delay + 5e4 * (1 - down), f'{code}={down}')
                    for press in range(25) if press not in ignored for down in (1, 0)]

        sources = [self.player('wire', 'BTN_0', presses(0, 'BTN_0')),
                   self.player('late', KEYS, presses(105e3, 'KEY_A')),
                   self.player('deaf', KEYS, presses(4e3, 'KEY_A', range(2, 25, 5)))]
        devices = self.measure('--no-display --seconds 8 --reference wire', sources)
        for name, delay, missed in ('late', 105, 0), ('deaf', 4, 5):
            self.assertAlmostEqual(devices[name]['behind_reference_ms']['mean'], delay, delta=0.2)
            self.assertEqual((devices[name]['reference_presses'], devices[name]['missed_presses']), (25, missed))

    def test_real_drivers_give_their_rate_through_the_motion_sensor(self):
        for kind, hz, lost, burst in ('dualsense', 1000, 5, None), ('switch', 66.67, 0, 3):
            devices = self.measure('--no-display --seconds 2', [f'hid_pad {kind} {hz} {lost}'], wait=5 if burst else 1)
            pad, = [device for device in devices.values() if device['roles'] == 'pad']
            self.assertEqual(pad['rate_method'], 'sensor')
            self.assertAlmostEqual(pad['rate_hz'], hz, delta=hz / 200)
            self.assertAlmostEqual(pad['missed_polls_percent'], 100 / lost if lost else 0, delta=1)
            self.assertEqual(pad['burst_size'] and round(pad['burst_size']), burst)
            self.assertFalse([name for name in devices if 'Motion' in name or 'IMU' in name])

    def test_a_controller_is_measured_from_its_switch_to_the_light(self):
        """It answers 3 ms after its next poll, which comes every millisecond. The panel takes 4 ms."""
        devices = self.measure('--press GPIO17 --presses 100 --light gpiochip0:1 --csv rig.csv --report rig.html',
                               [f'controller {LINES}/sim_gpio0/value 3000 10'],
                               f'LIGHT_SENSOR={LINES}/sim_gpio1/pull photodiode 19 0 0 4')
        self.keep('rig.html')
        pad = devices['Simulated controller']
        for figure, value in ('min', 3), ('mean', 3.5), ('max', 4), ('sd', 1 / math.sqrt(12)):
            self.assertAlmostEqual(pad['behind_reference_ms'][figure], value, delta=0.2, msg=figure)
        self.assertEqual([pad[key] for key in ('reference_presses', 'missed_presses', 'missed_flashes', 'rate_hz')],
                         [100, 10, 0, 1000])
        self.assertAlmostEqual(pad['reference_to_light_ms']['mean'],
                               pad['behind_reference_ms']['mean'] + pad['to_light_ms']['mean'], delta=0.01)
        self.assertLess(pad['to_flip_ms']['mean'], 13)  # the schedule of a default game

        with (self.guest.share / 'rig.csv').open() as file:
            presses = [row for row in csv.DictReader(file) if (row['code'], row['value']) == ('BTN_SOUTH', '1')]
        self.assertEqual(len(presses), 90)
        for row in presses:
            self.assertAlmostEqual(int(row['behind_reference_us']), 3500, delta=700)
            self.assertAlmostEqual(int(row['stamp_us']) + int(row['to_light_us']),
                                   int(row['flip_us']) + 4000, delta=200)

    def test_a_wrong_line_is_named(self):
        for arguments, message in ('--press GPIO18', "no GPIO line is named 'GPIO18'"), \
                ('--press gpiochip0:9', 'cannot use'), \
                ('--press GPIO17 --light gpiochip0:0', 'busy'), \
                ('--light gpiochip0:1 --no-display', 'needs a screen'):
            self.assertIn(message, self.guest.attempt(f'fbkit latency {arguments}')[1])
        self.assertIn('no device answered',
                      self.guest.run('fbkit latency --no-display --press GPIO17 --active-high --presses 2'))

    def test_the_self_test_passes(self):
        self.assertIn('Self-test: passed', self.guest.run('fbkit latency --self-test --no-display'))

    def test_a_game_reports_what_the_photodiode_sees(self):
        seen = Watched(self.guest, 'FBKIT_LATENCY=game.json lag_game', 4)
        result = json.loads((self.guest.share / 'game.json').read_text())
        flips = result['devices'][0]['to_flip_ms']
        self.assertEqual(flips['count'], len(seen.presses))
        self.assertAlmostEqual(flips['mean'], seen.mean_lag(), delta=0.2)
        self.assertEqual(result['missed_blanks'], seen.numbers('reported')[0][0])

        Watched(self.guest, 'FBKIT_LATENCY=still.txt probe', 2)
        self.assertRegex((self.guest.share / 'still.txt').read_text(),
                         r'(?s)missed blanks.*\n([1-9]\d*) presses, of which \1 changed')
