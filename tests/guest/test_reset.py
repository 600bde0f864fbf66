from machine import KEYBOARD, VGA, GuestTest, Setup


class Reset(GuestTest):
    setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

    def test_reset_restores_what_another_program_left(self):
        reader = self.guest.start('cat', vt=1, user='player')
        self.assertEqual(self.guest.run('vt_state 1 wreck'), 'graphics auto off\n')
        refused = self.guest.start('fbkit reset', user='player')
        self.assertEqual(refused.wait(), 1)
        self.assertIn('sudo fbkit reset', refused.output())
        self.assertIn('tty1', self.guest.run('fbkit reset'))
        self.assertEqual(self.guest.vt_state(), 'text auto unicode')
        self.guest.type('back\n')
        reader.wait_for('back')
