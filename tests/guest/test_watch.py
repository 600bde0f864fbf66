"""`fbkit watch` on the console. The unit tests cover the building."""
from foreign import KMS, ForeignTest
from machine import wait_until
from probe import ProbeTest


class Watch(ProbeTest, ForeignTest):
    setup = KMS

    def test_a_restart_replays_and_goes_on_with_live_keys_and_sound(self):
        self.guest.run('mkdir -m 777 project; cd project; ln -s ../probe.log; echo true >build.sh')
        watch = self.guest.start('sh -c "cd project; XDG_RUNTIME_DIR=/run/share exec fbkit watch --replay '
                                 '--build \'sh build.sh\' probe"', vt=1, user='player')
        self.wait_for_game()
        self.guest.hold('x')
        self.wait_for_log('down 45')
        self.guest.run('echo "echo x.c:1: error: a slip; false" >project/build.sh')
        wait_until(lambda: len(set(self.guest.screenshot().row(430))) > 2 or
                   b'\xff\xff\xff' in self.guest.screenshot().row(430), 'the error on the screen')

        self.guest.run('chvt 2; echo true >project/build.sh')  # the maker edits on another VT
        self.guest.release('x')
        wait_until(lambda: self.log().count('up 45') == 2, self.log)
        self.assertEqual(self.guest.active_vt(), 2)
        self.switch_to(1)
        self.wait_for_game()
        is_heard = self.listen()
        self.guest.tap('m')
        wait_until(is_heard, 'the tone')
        self.guest.tap('esc')
        watch.wait_for('the game ended')
        self.guest.wait_for_text()
        self.guest.tap('ctrl', 'c')
        self.assertEqual(watch.wait(), 0)
