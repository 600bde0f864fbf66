"""When sound reaches a real driver, snd-aloop, in counted time; and which card is chosen."""
import re

from machine import GuestTest, Setup

LOOPBACK = Setup(devices=[], append='video=Virtual-1:640x480@60', counted_time=True,
                 modules=['vkms', 'uinput', 'snd-aloop'])
APLAY = 'aplay -q -f dat /run/right.raw'
WAIT_FOR_PLAYING = 'until grep -q RUNNING /proc/asound/card0/pcm0p/sub0/status; do sleep 0.05; done'


def measure(guest, presses, env='', before=':', beside=':'):
    """It is one command, since counted time races on between two."""
    output = guest.run(f'cp /run/build/tests/guest/programs/sound_lag /run; {before}\n({beside}) &\n'
                       f'{env} session /run/lag.pid 1 0: /run/sound_lag {presses} >/run/lag.txt 2>&1\n'
                       'status=$?; killall -q aplay; wait; cat /run/lag.txt; exit $status')
    return dict(re.findall(r'(\w+)=(\S+)', output))


class SoundTiming(GuestTest):
    setup = LOOPBACK

    def test_a_press_is_heard_within_20_ms_whichever_program_starts_first(self):
        (self.guest.share / 'right.raw').write_bytes(b'\0\0\0\x10' * 48000 * 40)
        self.guest.run('cp right.raw /run; aplay -q -f dat -s 9600 right.raw')
        measure(self.guest, 1)  # while the guest waits for a file from the host, its clock races
        for order in {'beside': f'{WAIT_FOR_PLAYING}; {APLAY}'}, {'before': f'{APLAY} & {WAIT_FOR_PLAYING}'}:
            result = measure(self.guest, 60, **order)
            self.assertEqual((result['device'], result['clicks']), ('default', '70'), result)
            self.assertLess(float(result['press_ms']), 20, result)
            self.assertLess(abs(float(result['timed_error_ms'])), 1, result)
            self.assertGreater(int(result['other_frames']), 48000 * 5, result)

    def test_a_card_whose_timer_is_slower_than_our_period_plays(self):
        result = measure(self.guest, 10, env='FBKIT_AUDIO=hw:0')
        self.assertEqual((result['device'], result['clicks']), ('hw:0', '20'), result)


class CardChoice(GuestTest):
    """The card Stuck follows the clock of another card, which is not playing."""
    setup = Setup(devices=[], modules=['snd-aloop index=3 id=Stuck timer_source=hw:2.0.7',
                                       'snd-dummy index=0,1,2 enable=1,1,1 id=Headphones,vc4hdmi0,vc4hdmi1'])

    def test_the_pictures_hdmi_port_is_preferred_unless_the_owner_chose(self):
        (self.guest.share / '.asoundrc').write_text('defaults.pcm.card 0\n')
        for env, connector, device in (('', 'HDMI-A-1', 'sysdefault:vc4hdmi0'), ('', 'HDMI-A-2', 'sysdefault:vc4hdmi1'),
                                       ('', 'DSI-1', 'default'), ('', 'HDMI-A-3', 'default'),
                                       ('ALSA_CARD=0', 'HDMI-A-1', 'default'), ('HOME=$PWD', 'HDMI-A-1', 'default'),
                                       ('FBKIT_AUDIO=hw:0', 'HDMI-A-1', 'hw:0')):
            self.assertEqual(self.guest.run(f'{env} sound_lag 1 {connector}').strip(), device)

    def test_a_card_whose_pointer_stops_is_noticed_and_passed_over(self):
        named = self.guest.start('two_tones', env='FBKIT_AUDIO=hw:Stuck')
        named.wait_for('hw:Stuck has stopped taking sound')
        automatic = self.guest.start('two_tones', env='ALSA_CARD=Stuck')
        automatic.wait_for('device=sysdefault:0 playing=1')
        self.assertEqual(named.output().count('playing=1'), 1, 'a retry was reported as sound')
