"""Runs guest tests, one guest to a core. Usage: run.py FILE_PATTERN [WORD]..."""
import multiprocessing
import os
import sys
import time
import unittest
from pathlib import Path


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def run_class(names):
    start = time.monotonic()
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromNames(names).run(result)
    problems = result.errors + result.failures
    report = [f'  {"FAIL" if problems else "PASS"}    {names[0].rpartition(".")[0]} ({time.monotonic() - start:.0f} s)']
    report += [f'skipped: {test.id()}: {reason}' for test, reason in result.skipped]
    report += [f'---- {test.id()}\n{text}' for test, text in problems]
    print('\n'.join(report), flush=True)
    return max(result.testsRun - len(problems) - len(result.skipped), 0), len(problems), len(result.skipped)


def main():
    loader, classes = unittest.TestLoader(), {}
    for test in flatten(loader.discover(str(Path(__file__).parent), sys.argv[1])):
        if all(word in test.id() for word in sys.argv[2:]):
            classes.setdefault(type(test), []).append(test.id())
    if loader.errors or not classes:
        sys.exit('\n'.join(loader.errors) or 'No test has that in its name.')
    with multiprocessing.Pool(len(os.sched_getaffinity(0))) as pool:
        counts = pool.map(run_class, sorted(classes.values(), key=len, reverse=True), chunksize=1)
    passed, failed, skipped = map(sum, zip(*counts))
    print(f'{passed} passed, {failed} failed, {skipped} skipped')
    sys.exit(1 if failed else 0)


if __name__ == '__main__':
    main()
