"""A stock Debian kernel in QEMU, under software emulation and with no network, driven from outside.

The guest sees the host's files read-only, so host binaries run unchanged. The build is at /run/build, with its
programs, examples and tests/guest/programs on the PATH. /run/share is `Machine.share` on the host. /run is writable.
Commands start in /run/share, as root, with no terminal. The user `player` is in the groups video, input and audio.

    class Keys(GuestTest):
        setup = Setup(devices=VGA + KEYBOARD, modules=['bochs', 'virtio_input'])

        def test_escape_quits(self):
            game = self.guest.start('fbkit-pong', vt=1, user='player')
            self.guest.wait_for_graphics()
            self.guest.tap('esc')
            self.assertEqual(game.wait(), 0)
"""
import dataclasses
import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from screenshot import Screenshot

BUILD = Path(os.environ['BUILD'])
DOWNLOADS = Path(os.environ['DOWNLOADS'])
SAMPLES = Path(os.environ['SAMPLES']) if os.environ.get('SAMPLES') else None
PATIENCE = 40  # seconds: only a failing test waits this long

VGA = ['-device', 'VGA,xres=640,yres=480']
KEYBOARD = ['-device', 'virtio-keyboard-pci']
USB = ['-device', 'qemu-xhci']
USB_MODULES = ['xhci-pci', 'usbhid', 'hid-generic']

GROUPS = {'audio': 29, 'video': 44, 'input': 101}
ETC = {
    'passwd': 'root:x:0:0::/run/home:/bin/sh\nplayer:x:1000:1000::/run/home:/bin/sh\n',
    'group': 'root:x:0:\ntty:x:5:\nplayer:x:1000:\n' + ''.join(f'{name}:x:{n}:player\n' for name, n in GROUPS.items()),
    'mdev.conf': 'fb[0-9]+ root:video 660\ndri/.* root:video 660\ninput/.* root:input 660\nsnd/.* root:audio 660\n'
                 '(null|zero|full|u?random|tty|ptmx) root:root 666\n.* root:root 600\n',
}


@dataclasses.dataclass
class Setup:
    devices: list  # QEMU's arguments; {share} stands for the shared folder
    modules: list  # each a name, and perhaps options
    append: str = ''  # to the kernel's command line
    packed: bool = False  # boot through the real-mode code, as vesafb needs
    architecture: str = 'amd64'
    arm_cpu: str = 'cortex-a53'
    root: Path = None  # by default the host's, or the architecture's sysroot
    counted_time: bool = False  # the clock counts instructions and skips idle time, so the host's load has no effect
    systemd: bool = False  # it boots the root. Only busy time is counted, so a slow host trips none of its timeouts


def wait_until(condition, what, seconds=PATIENCE):
    """Returns the condition's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f'gave up waiting for {what() if callable(what) else what}')
        time.sleep(0.02)
    return result


class Job:
    """A command that runs in the background."""

    def __init__(self, guest, name):
        self.guest, self.name = guest, name
        self.pid = int(wait_until(lambda: self._read('pid'), 'the job to start'))

    def _read(self, kind):
        path = self.guest.share / f'{self.name}.{kind}'
        return path.read_text(errors='replace') if path.exists() else ''

    def output(self):
        return self._read('log')

    def wait_for(self, text, count=1):
        wait_until(lambda: self.output().count(text) >= count, lambda: f'{text!r} in:\n{self.output()}')

    def running(self):
        return not self._read('status')

    def signal(self, name):
        self.guest.run(f'kill -{name} {self.pid}')

    def wait(self, seconds=PATIENCE):
        """The exit status; 128 and the number for a signal."""
        return int(wait_until(lambda: self._read('status'), lambda: f'the end of:\n{self.output()}', seconds))


class Machine:
    def __init__(self, setup):
        self.folder = Path(tempfile.mkdtemp(prefix='fbkit-guest-'))
        self.share = self.folder / 'share'
        self.share.mkdir()
        self.share.chmod(0o777)
        self.jobs, self.count, self.qemu = [], 0, None
        self.patience = 15 * PATIENCE if setup.systemd else PATIENCE
        try:
            self._boot(setup)
        except BaseException:
            for log in ('console', 'warnings') if self.qemu else ():
                print((self.folder / log).read_text(errors='replace')[-2000:])
            self.close()
            raise

    def _make_initrd(self, setup, kernel, root):
        tree = self.folder / 'initrd.d'
        for folder in 'bin dev proc sys etc modules'.split():
            (tree / folder).mkdir(parents=True)
        shutil.copy(root / 'bin/busybox', tree / 'bin')
        shutil.copy(Path(__file__).with_name('init.sh'), tree / 'init')
        (tree / 'init').chmod(0o755)
        for name, text in ETC.items():
            (tree / 'etc' / name).write_text(text)
        modprobe = [shutil.which('modprobe', path='/usr/sbin:/sbin:/usr/bin'), '-C', '/dev/null', '-d', kernel,
                    '-S', os.listdir(kernel / 'lib/modules')[0], '--show-depends']
        order = {}
        for module in ['virtio_pci', 'virtio_console', '9pnet_virtio', '9p', 'evdev'] + setup.modules:
            for line in subprocess.check_output(modprobe + module.split(), text=True).splitlines():
                action, path, *options = line.split()
                if action == 'insmod':
                    order.setdefault(Path(shutil.copy(path, tree / 'modules')).name, ' '.join(options))
        (tree / 'modules/order').write_text(''.join(f'{name} {options}\n' for name, options in order.items()))
        subprocess.run('find . | cpio -o -H newc -R 0:0 --quiet >../initrd', shell=True, cwd=tree, check=True)

    def _boot(self, setup):
        kernel = DOWNLOADS / f'kernel-{setup.architecture}'
        if setup.architecture == 'amd64':
            root, build, serial = setup.root or Path('/'), BUILD, 'ttyS0'
            command = ['qemu-system-x86_64', '-M', 'pc,vmport=off', '-cpu', 'Nehalem']
        else:
            root, build, serial = setup.root or DOWNLOADS / setup.architecture, BUILD / setup.architecture, 'ttyAMA0'
            build.mkdir(exist_ok=True)
            board = 'virt' if setup.architecture == 'arm64' else 'virt,highmem=off'
            command = ['qemu-system-aarch64', '-M', board, '-cpu', setup.arm_cpu]
        self._make_initrd(setup, kernel, root)
        (self.monitor, monitor_end), (self.port, port_end) = socket.socketpair(), socket.socketpair()
        command += ['-accel', 'tcg', '-m', '512', '-nodefaults', '-nic', 'none', '-display', 'none', '-no-reboot',
                    '-kernel', kernel / ('vmlinuz' if setup.packed else 'vmlinux'), '-initrd', self.folder / 'initrd',
                    '-append', f'console={serial} quiet panic=-1 mitigations=off cryptomgr.notests no_timer_check '
                               f'tsc=reliable vt.global_cursor_default=0 {setup.append}'
                               + ' with-systemd' * setup.systemd,
                    '-serial', f'file:{self.folder}/console',
                    '-chardev', f'socket,id=monitor,fd={monitor_end.fileno()}', '-mon', 'monitor,mode=control',
                    '-chardev', f'socket,id=port,fd={port_end.fileno()}',
                    '-device', 'virtio-serial-pci', '-device', 'virtserialport,chardev=port']
        if setup.counted_time or setup.systemd:
            command += ['-icount', f'shift=0,sleep={"on" if setup.systemd else "off"}']
        for tag, path, mode in ('root', root, ',readonly=on'), ('build', build, ',readonly=on'), \
                               ('share', self.share, ''):
            command += ['-virtfs', f'local,path={path},mount_tag={tag},security_model=none,multidevs=remap{mode}']
        command += [argument.format(share=self.share) for argument in setup.devices]
        (self.folder / 'console').touch()
        with monitor_end, port_end, open(self.folder / 'warnings', 'w') as warnings:
            self.qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=warnings,
                                         pass_fds=[monitor_end.fileno(), port_end.fileno()])
        self.monitor.settimeout(PATIENCE)
        self.port.settimeout(3 * self.patience)
        self.replies, self.statuses = self.monitor.makefile(), self.port.makefile()
        self.replies.readline()
        self.qmp('qmp_capabilities')
        assert self.statuses.readline() == 'ready\n', 'the guest did not boot'

    def close(self):
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
        shutil.rmtree(self.folder)

    def qmp(self, command, **arguments):
        self.monitor.sendall(json.dumps({'execute': command, 'arguments': arguments}).encode())
        while 'event' in (reply := json.loads(self.replies.readline())):
            pass
        assert 'return' in reply, reply
        return reply['return']

    def attempt(self, command):
        """Runs a shell command to its end. Returns its status and output."""
        self.count += 1
        (self.share / f'{self.count}.sh').write_text(f'cd /run/share\n{command}\n')
        self.port.sendall(f'{self.count}\n'.encode())
        status = int(self.statuses.readline())
        return status, (self.share / f'{self.count}.out').read_text(errors='replace')

    def run(self, command):
        """The output of a shell command, which must succeed."""
        status, output = self.attempt(command)
        assert status == 0, f'{command} gave {status}:\n{output}'
        return output

    def start(self, command, vt=0, user='root', groups=tuple(GROUPS), env=''):
        """Starts one program in a new session: on a VT, as after a login there, or else with no terminal."""
        name = f'job{self.count}'
        identity = f'1000:{",".join(str(GROUPS[group]) for group in groups)}' if user == 'player' else '0:'
        (self.share / f'{name}.log').touch()
        (self.share / f'{name}.log').chmod(0o666)
        self.run(f'({env} session {name}.pid {vt} {identity} /run/bin/sh -c {shlex.quote("exec " + command)} '
                 f'>>{name}.log 2>&1; echo $? >{name}.status) >/dev/null 2>&1 &')
        self.jobs.append(Job(self, name))
        return self.jobs[-1]

    def end_jobs(self):
        for job in self.jobs:
            if job.running():
                self.attempt(f'kill -KILL {job.pid}')
                job.wait()
        if self.jobs:
            wait_until(lambda: not self.watchers(), 'the watcher to end')
        self.jobs = []

    def watchers(self):
        return [line.split()[0] for line in self.attempt('cat /proc/[0-9]*/task/*/stat')[1].splitlines()
                if ('(console-watcher) ' in line or '(keyboard-lock) ' in line) and ') Z ' not in line]

    def send(self, *events):
        self.qmp('input-send-event', events=list(events))

    def _keys(self, names, down):
        for name in names:
            self.send({'type': 'key', 'data': {'down': down, 'key': {'type': 'qcode', 'data': name}}})

    def hold(self, *names):
        """Keys go by QEMU's names: a, 1, ret, spc, esc, ctrl, alt, f2, left."""
        self._keys(names, True)

    def release(self, *names):
        self._keys(names, False)

    def tap(self, *names):
        """Presses the keys in order, then lets all go."""
        self.hold(*names)
        self.release(*reversed(names))
        time.sleep(0.02)

    def type(self, text):
        for character in text:
            self.tap({' ': 'spc', '\n': 'ret', '-': 'minus', '.': 'dot', '/': 'slash'}.get(character, character))

    def screenshot(self, **screen):
        """Of the first screen, or of the one that `device` and `head` name."""
        self.qmp('screendump', filename=str(self.folder / 'screen.ppm'), **screen)
        return Screenshot.read(self.folder / 'screen.ppm')

    def vt_state(self, vt=1):
        """Such as 'text auto unicode' or 'graphics process unicode'."""
        return self.run(f'vt_state {vt}').strip()

    def wait_for_graphics(self, vt=1):
        wait_until(lambda: self.vt_state(vt).startswith('graphics'), 'graphics mode')

    def wait_for_text(self, vt=1):
        wait_until(lambda: self.vt_state(vt) == 'text auto unicode', lambda: f'text mode, not {self.vt_state(vt)}')

    def active_vt(self):
        return int(self.run('cat /sys/class/tty/tty0/active')[3:])

    def vt_text(self, vt=1):
        return self.run(f'cat /dev/vcs{vt}')


class GuestTest(unittest.TestCase):
    """The tests of one class share one guest. Jobs that a test leaves running are killed."""
    setup = None

    @classmethod
    def setUpClass(cls):
        try:
            cls.guest = Machine(cls.setup)
        except TimeoutError:  # a busy host can starve a boot; no other failure is tried again
            print(f'  RETRY   {cls.__name__}: the boot timed out', flush=True)
            cls.guest = Machine(cls.setup)
        cls.addClassCleanup(cls.guest.close)

    def tearDown(self):
        self.guest.end_jobs()
