"""What three emulated cards really put out. An emulator on a busy host drops sound, so one clean stretch must do."""
import array
import math
import re
import time

from machine import KEYBOARD, USB, VGA, GuestTest, Setup, wait_until

RATE = 48000
STRETCH = 2400  # frames
ROOMY = 'FBKIT_AUDIO_LATENCY=64'
CARDS = {'hda': 'Intel', 'ac97': 'I82801AAICH', 'usb': 'Audio'}
CAPTURES = [word for card in CARDS for word in ('-audiodev', f'wav,id={card},path={{share}}/{card}.wav,'
                                                             f'out.frequency={RATE}')]


def is_tone(samples, hz, peak=16384):
    """Within a cent of the pitch and 10% of the peak, and with no sample off the sine's curve."""
    rises = [i - now / (now - before) for i, (before, now) in enumerate(zip(samples, samples[1:])) if before < 0 <= now]
    if len(rises) < 2 or abs(1200 * math.log2((len(rises) - 1) * RATE / (rises[-1] - rises[0]) / hz)) > 1:
        return False
    twice_cosine = 2 * math.cos(2 * math.pi * hz / RATE)
    roughness = max(abs(a + c - twice_cosine * b) for a, b, c in zip(samples, samples[1:], samples[2:]))
    return roughness < 200 and abs(max(samples) / peak - 1) < 0.1


class Sound(GuestTest):
    setup = Setup(devices=VGA + KEYBOARD + USB + CAPTURES + [
        '-device', 'intel-hda', '-device', 'hda-output,audiodev=hda', '-device', 'AC97,audiodev=ac97'],
        modules=['bochs', 'virtio_input', 'snd-hda-codec-generic', 'snd-hda-intel index=0',
                 'snd-intel8x0 index=1 ac97_clock=48000', 'xhci-pci', 'snd-usb-audio index=2'])

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        wait_until(lambda: cls.guest.attempt('ls /dev/snd/pcmC0D0p /dev/snd/pcmC1D0p')[0] == 0, 'the cards')
        cls.guest.run('amixer -c0 set Master 0dB unmute; amixer -c1 set Master 100% unmute; '
                      'amixer -c1 set PCM 100% unmute')

    def captured(self, card):
        path = self.guest.share / f'{card}.wav'
        data = path.read_bytes()[44:] if path.exists() else b''
        return array.array('h', data[:len(data) // 4 * 4])

    def expect_tones(self, card, **level):
        """In what is captured from now on, less the little that QEMU has yet to write."""
        start = len(self.captured(card)) + 2 * STRETCH

        def heard():
            samples = self.captured(card)[start:][-2 * STRETCH:]
            return len(samples) == 2 * STRETCH and is_tone(samples[0::2], 1000, **level) and \
                is_tone(samples[1::2], 1500, **level)
        wait_until(heard, lambda: f'the tones on {card}, not {list(self.captured(card)[-40:])}')

    def state(self, job, name):
        return int(wait_until(lambda: re.findall(rf'{name}=(\d+) ', job.output()), 'a report')[-1])

    def wait_for_playing(self, job, playing=1):
        wait_until(lambda: self.state(job, 'playing') == playing, job.output)

    def force_underrun(self, job):
        before = self.state(job, 'underruns')

        def stall():
            self.guest.run(f'kill -STOP {job.pid}; sleep 0.3; kill -CONT {job.pid}; sleep 0.1')
            return self.state(job, 'underruns') > before
        wait_until(stall, job.output)

    def check_card(self, card):
        job = self.guest.start('two_tones', user='player', env=f'FBKIT_AUDIO=hw:{CARDS[card]} {ROOMY}')
        self.wait_for_playing(job)
        self.expect_tones(card)
        self.force_underrun(job)
        self.expect_tones(card)
        self.assertNotIn('ALSA lib', job.output())
        return job

    def test_the_owner_s_volume(self):
        self.guest.start('two_tones', user='player', env=f'FBKIT_AUDIO=hw:Intel FBKIT_VOLUME=50 {ROOMY}')
        self.expect_tones('hda', peak=4096)

    def plug(self):
        self.guest.qmp('device_add', driver='usb-audio', id='speaker', audiodev='usb')

    def unplug(self):
        self.guest.qmp('device_del', id='speaker')

    def cpu_share(self, job):
        def sample():
            fields = self.guest.run(f'cat /proc/{job.pid}/stat').split()
            return (int(fields[13]) + int(fields[14])) / 100, time.monotonic()
        used, start = sample()
        time.sleep(0.7)
        later, end = sample()
        return (later - used) / (end - start)

    def test_hda(self):
        self.assertEqual(self.state(self.check_card('hda'), 'realtime'), 0)

    def test_ac97(self):
        self.check_card('ac97')

    def test_usb_comes_late_goes_and_returns(self):
        shared = self.guest.start('two_tones', user='player', env=f'FBKIT_AUDIO=sysdefault:{CARDS["usb"]} {ROOMY}')
        shared.wait_for('there is no sound card')
        self.plug()
        self.wait_for_playing(shared)
        self.expect_tones('usb')
        self.unplug()
        self.wait_for_playing(shared, 0)
        self.assertLess(self.cpu_share(shared), 0.6)
        self.assertNotIn('ALSA lib', shared.output())
        self.guest.end_jobs()

        self.plug()
        direct = self.check_card('usb')
        self.unplug()
        self.wait_for_playing(direct, 0)
        self.plug()
        self.wait_for_playing(direct)
        self.expect_tones('usb')
        self.unplug()

    def test_the_buffer_starts_short_and_grows(self):
        devices = self.guest.run('two_tones survey')
        self.assertRegex(devices, r'^default chosen=1 .* works')
        for card in 0, 1:
            self.assertIn(f'hw:{card} chosen=0 rate=48000 buffer=384 works', devices)
        job = self.guest.start('two_tones', env='FBKIT_AUDIO=hw:0')
        job.wait_for('realtime=1')
        while self.state(job, 'buffer') <= 384:
            self.assertLess(self.state(job, 'underruns'), 20)
            self.force_underrun(job)

    def test_a_busy_card_is_waited_for_or_passed_over(self):
        first = self.guest.start('two_tones', env='FBKIT_AUDIO=hw:0 FBKIT_AUDIO_LATENCY=500')
        self.wait_for_playing(first)
        self.guest.start('two_tones', user='player', env=ROOMY).wait_for('device=sysdefault:1 playing=1')
        second = self.guest.start('two_tones', env=f'FBKIT_AUDIO=hw:0 {ROOMY}')
        second.wait_for('another program is using')
        first.signal('KILL')
        self.wait_for_playing(second)
        self.expect_tones('hda')

    def test_the_missing_group_is_named(self):
        self.guest.start('two_tones', user='player', groups=['video']).wait_for("join the group 'audio'")

    def test_sound_pauses_on_another_vt(self):
        game = self.guest.start('two_tones kit', vt=1, user='player', env=ROOMY)
        game.wait_for('device=default playing=1')
        self.expect_tones('hda')
        self.guest.run('chvt 2')
        wait_until(lambda: 'closed' in self.guest.run('cat /proc/asound/card0/pcm0p/sub0/status'), 'the card to close')
        self.guest.run('chvt 1')
        self.expect_tones('hda')
