"""What the tests of a kiosk's unit share."""
import time

from machine import GuestTest, wait_until
from pattern import shows_text, wait_for_screen
from test_service import work_menu


class UnitTest(GuestTest):
    unit = None

    def journal(self):
        return self.guest.attempt(f'journalctl -u {self.unit} -u fbkit-lock')[1]

    def show(self, name):
        return self.guest.attempt(f'systemctl show --value -p {name} {self.unit}')[1].strip()

    def wait_for(self, condition, what):
        """It asks seldom, since asking systemd takes time from what is awaited."""
        wait_until(lambda: condition() or time.sleep(0.5), lambda: f'{what}:\n{self.journal()}', self.guest.patience)

    def wait_for_picture(self, name, condition=lambda shot: len(set(shot.rgb)) > 8):
        try:
            wait_for_screen(self.guest, condition, name)
        except AssertionError as error:
            raise AssertionError(self.journal()) from error
        self.assertEqual(self.guest.active_vt(), 7)

    def use_menu(self, gesture, *keys):
        for key in gesture:
            self.guest.tap(key)
        self.wait_for(lambda: self.show('SubState') == 'condition', 'the service menu')
        work_menu(self.guest, keys)

    def assert_left(self):
        self.wait_for(lambda: self.show('ActiveState') == 'inactive' and not self.guest.watchers(), 'the end')
        self.wait_for(lambda: self.guest.active_vt() == 1, 'tty1')
        wait_for_screen(self.guest, shows_text, 'kiosk-left')
