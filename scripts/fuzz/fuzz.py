"""Feed mutated input to tfopt's parsers, or run every pass on given files.

    fuzz.py [-n COUNT] [--first SEED] [--keep FOLDER] [TARGET]...
    fuzz.py --passes FOLDER

Each input must give output that is read again, or a clear error, within five seconds.
COUNT is for each target.
"""

import argparse
import contextlib
import io
import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from targets import TARGETS, transform

import tfopt
from tfopt.passes.families import builtin_passes

SECONDS = 5
_MOST_SHOWN = 10

Trial = tuple[str, bytes, Callable[[], None]]


class Hang(BaseException):
    pass


def _ring(*_: object) -> None:
    raise Hang(f"no answer within {SECONDS} seconds")


def outcome(trial: Callable[[], None]) -> str:
    """`passed`, `refused`, or what went wrong and where."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(io.StringIO()):
            trial()
    except tfopt.Error as error:
        return str(error) if "internal error" in str(error) else "refused"
    except (Exception, Hang) as error:
        cause = error.__cause__ or error
        frame = traceback.extract_tb(cause.__traceback__)[-1]
        return f"{frame.filename}:{frame.lineno}: {type(cause).__name__}: {str(cause)[:200]}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return "passed"


def mutations(targets: list[str], seeds: range, folder: Path) -> Iterator[Trial]:
    for target in targets:
        draw, feed = TARGETS[target]
        for seed in seeds:
            data = draw(Random(f"{target} {seed}"))
            yield f"{target}-{seed}", data, partial(feed, data, folder)


def all_passes(folder: Path) -> Iterator[Trial]:
    for path in sorted(folder.rglob("*.mlir")):
        for number, chunk in enumerate(re.split(rb"// -----.*", path.read_bytes())):
            for name in builtin_passes():
                yield f"{path.stem}-{number}-{name}", chunk, partial(transform, chunk, name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("-n", type=int, default=1000, metavar="COUNT")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save an input for each fault here")
    parser.add_argument("--passes", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _ring)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(options.first, options.first + options.n)
        drawn = mutations(options.targets or list(TARGETS), seeds, Path(scratch))
        for name, data, trial in all_passes(options.passes) if options.passes else drawn:
            kind = (result := outcome(trial)).partition(": ")[0]
            counts[kind] += 1
            if kind not in ("passed", "refused") and counts[kind] <= _MOST_SHOWN:
                print(f"FAULT {name}: {result}", flush=True)
                if options.keep:
                    options.keep.mkdir(parents=True, exist_ok=True)
                    (options.keep / name).write_bytes(data)
    faults = counts.total() - counts["passed"] - counts["refused"]
    fine = f"{counts['passed']:,} passed, {counts['refused']:,} refused"
    print(f"{counts.total():,} inputs: {fine}, {faults} faults")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
