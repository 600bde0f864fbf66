"""Runs benchmarks on ARM guests in counted time. docs/performance.md has the method.

Usage: run.py 'BOARD...' PROGRAM...
"""
import contextlib
import os
import shutil
import sys

from machine import DOWNLOADS, Machine, Setup

# QEMU's virt board takes no ARMv6 core. Without NEON, the peers and the C library choose their code as on one.
BOARDS = {'arm64': ('arm64', 'cortex-a53'), 'armv7': ('armhf', 'cortex-a7'), 'zero': ('armhf', 'cortex-a7,neon=off')}


def run(board, programs):
    architecture, cpu = BOARDS[board]
    root = DOWNLOADS / f'peers-{architecture}'
    (root / 'tmp').mkdir(exist_ok=True)
    setup = Setup([], [], architecture=architecture, arm_cpu=cpu, root=root, counted_time=True)
    print(f'\n==== {board}: every figure is a count of instructions', flush=True)
    with contextlib.closing(Machine(setup)) as guest:
        guest.port.settimeout(None)
        shutil.copytree('games', guest.share / 'games')
        guest.run('mount -t tmpfs tmp /tmp')
        for program in programs:
            output = guest.run(f'HOME=/tmp COUNTED_TIME=1 SEED={os.environ["SEED"]} /run/build/{program}')
            print(output, end='', flush=True)


if __name__ == '__main__':
    for name in sys.argv[1].split():
        if name not in BOARDS:
            sys.exit(f'There is no board {name}: choose from {" ".join(BOARDS)}')
        run(name, sys.argv[2:])
