"""Estimates each inner loop of the NEON kernels on llvm-mca's Cortex-A53, the Pi 3's core, with all data in its cache.

Usage: estimate_neon.py OBJECT...
"""
import re
import subprocess
import sys

REGISTER_BYTES = {'q': 16, 'd': 8, 'x': 8, 's': 4, 'w': 4, 'h': 2, 'b': 1}


def functions(path):
    listing = subprocess.check_output(['aarch64-linux-gnu-objdump', '-d', '--no-show-raw-insn', path], text=True)
    for name, body in re.findall(r'<([\w.]+)>:\n(.*?)(?:\n\n|\Z)', listing, re.S):
        yield name, [(int(at, 16), text) for at, text in re.findall(r'^ *(\w+):\t([^/\n]*)', body, re.M)]


def inner_loops(code):
    """Each stretch that ends by branching to its own start, and holds no call or other such branch."""
    backward = [(int(target[1], 16), at) for at, text in code
                if (target := re.search(r'^(?:b|cb|tb)\S*\s.*?(\w+) <', text)) and int(target[1], 16) <= at]
    for start, end in backward:
        loop = [text for at, text in code if start <= at <= end]
        if sum(start <= at <= end for _, at in backward) == 1 and not any(re.match('bl|ret|b\t', op) for op in loop):
            yield loop


def bytes_stored(loop):
    total = 0
    for text in loop:
        if (store := re.match(r'stu?(r|p)([bh]?)\t(\w)', text)) and '[sp' not in text:
            total += REGISTER_BYTES[store[2] or store[3]] * (2 if store[1] == 'p' else 1)
        elif store := re.match(r'st1\t{v(\d+)\.16b-v(\d+)', text):
            total += 16 * (int(store[2]) - int(store[1]) + 1)
    return total


def cycles(loop):
    source = 'start:\n' + '\n'.join(re.sub(r'\w+ <.*>', 'start', text) for text in loop if not text.startswith('adr'))
    report = subprocess.run(['llvm-mca', '-mtriple=aarch64', '-mcpu=cortex-a53', '-iterations=100'], input=source,
                            capture_output=True, text=True, check=True).stdout
    return int(re.search(r'Total Cycles:\s*(\d+)', report)[1]) / 100


for path in sys.argv[1:]:
    print(path.partition('/obj/')[2])
    for name, code in functions(path):
        costs = [f'{16 * cycles(loop) / size:.1f}' for loop in inner_loops(code) if (size := bytes_stored(loop)) >= 8]
        if costs:
            print(f'  {name:24} {" ".join(costs)} cycles for 16 bytes written')
