"""Feed mutated input to tfopt, or run every pass on given files.

    fuzz.py [-n COUNT] [--first SEED] [--keep FOLDER] [TARGET]...
    fuzz.py --passes FOLDER [-n COUNT] [--first NUMBER] [--keep FOLDER] [PASS]...

Each input must give output that is read again, or a clear error, within five seconds and 3 GiB.
COUNT is for each target, or else that of the folder's inputs.
"""

import argparse
import gc
import resource
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import sweep
from targets import TARGETS
from trials import STOPPED, Trial, outcome

from tfopt.passes.families import builtin_passes

_MOST_SHOWN = 3
_MOST_BYTES = 3 << 30


def mutations(target: str, seeds: range, folder: Path) -> Iterator[Trial]:
    draw, feed = TARGETS[target]
    for seed in seeds:
        data = draw(Random(f"{target} {seed}"))
        yield Trial(f"{target}-{seed}", data, partial(feed, data, folder))


def trials_by_title(options: argparse.Namespace, scratch: Path) -> dict[str, Iterator[Trial]]:
    if not options.passes:
        seeds = range(options.first, options.first + (options.n or 1000))
        return {target: mutations(target, seeds, scratch) for target in options.names or TARGETS}
    inputs = sweep.inputs_in(options.passes)[options.first :][: options.n]
    passes = options.names or list(builtin_passes())
    trials = (trial for name, data in inputs for trial in sweep.trials_of(name, data, passes))
    return {f"{len(passes)} passes on {len(inputs):,} inputs": trials}


def count_faults(title: str, trials: Iterator[Trial], keep: Path | None) -> int:
    counts: Counter[str] = Counter()
    for name, data, run in trials:
        kind = (result := outcome(run)).partition(": ")[0]
        counts[kind] += 1
        if kind not in ("passed", "refused") and counts[kind] <= _MOST_SHOWN:
            print(f"{'LOOK AT' if kind.startswith(STOPPED) else 'FAULT'} {name}: {result}", flush=True)
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / name).write_bytes(data)
    stopped = sum(count for kind, count in counts.items() if kind.startswith(STOPPED))
    faults = counts.total() - counts["passed"] - counts["refused"] - stopped
    fine = f"{counts['passed']:,} passed, {counts['refused']:,} refused, {stopped:,} stopped by the verifier"
    print(f"{title}: {fine}, {faults} faults", flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("-n", type=int, metavar="COUNT")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save an input for each fault here")
    parser.add_argument("--passes", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    gc.set_threshold(100_000)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    with tempfile.TemporaryDirectory() as scratch:
        groups = trials_by_title(options, Path(scratch))
        faults = sum(count_faults(title, trials, options.keep) for title, trials in groups.items())
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
