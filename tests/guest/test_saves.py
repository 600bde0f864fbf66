import shutil
import time

from machine import GuestTest, Setup

ON_DISK = 'STATE_DIRECTORY=/run/disk'


class Saves(GuestTest):
    setup = Setup(devices=[], modules=['loop', 'crc32c_generic', 'ext4'])

    def test_a_full_or_read_only_disk_loses_nothing(self):
        run, saver = self.guest.run, 'STATE_DIRECTORY=/run/small saver'
        run(f'mkdir /run/small; busybox mount -t tmpfs -o size=64k small /run/small; {saver} write 7 1')
        for trouble, cause in ('! cat /dev/zero >/run/small/fill', 'No space left'), \
                              ('rm /run/small/fill; busybox mount -o remount,ro /run/small', 'Read-only'):
            run(trouble)
            status, output = self.guest.attempt(f'{saver} write 8 1')
            self.assertEqual(status, 1)
            self.assertIn(f'number.save: {cause}', output)
            self.assertEqual(run(f'{saver} read; ls -A /run/small/saver'), '7\nnumber.save\nowner\n')

    def test_a_power_cut_keeps_every_finished_save(self):
        """The disk is a file on the host: a copy of it, with the machine stopped, is what a power cut would leave."""
        share, run = self.guest.share, self.guest.run
        with open(share / 'disk', 'wb') as disk:
            disk.truncate(4 << 20)
        # Without auto_da_alloc, ext4 does not make up for a missing fsync.
        run('/sbin/mke2fs -q -t ext4 disk')
        run('mkdir /run/disk /run/cut; busybox mount -o loop,noauto_da_alloc disk /run/disk')
        writer = self.guest.start('saver write 1 1000000', env=ON_DISK)
        writer.wait_for('2\n')
        finished = []
        for cut in range(5):
            time.sleep(0.037 * cut)
            self.guest.qmp('stop')
            finished.append(int(writer.output().split()[-1]))
            shutil.copy(share / 'disk', share / f'cut{cut}')
            self.guest.qmp('cont')
        self.guest.end_jobs()
        for cut, number in enumerate(finished):
            found = run(f'busybox mount -o loop cut{cut} /run/cut && STATE_DIRECTORY=/run/cut saver read && '
                        'busybox umount -d /run/cut')
            self.assertIn(int(found), (number, number + 1))
