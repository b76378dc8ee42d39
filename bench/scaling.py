"""Show that passes take linear time: ten times the ops may take at most 15 times as long.

    python bench/scaling.py [--list] [--ops N] [--repeats N] [WORD]...

A case runs if any WORD is part of its name, FAMILY/PASSES/INPUT. The cases are in scaling_cases/. Each figure
is the least CPU time that the passes and the verifier took in a fresh process: start-up, parsing and printing
are left out, since they would hide a slow pass.
"""

import argparse
import gc
import sys
import time
from functools import partial
from multiprocessing import get_context

from measure import machine
from scaling_cases import Case, all_cases

import tfopt
from tfopt.ir.diagnostic import reporting_to

GROWTH = 10
LIMIT = 15.0
_WARM_UP_OPS = 100


def seconds(case: Case, size: int) -> float:
    """Time one run without the cycle collector, as in the command. A small run loads the code first."""
    gc.disable()
    prepare = case.prepare or (lambda text: partial(tfopt.run_pipeline, tfopt.parse(text), case.passes))
    warm_up, work = (prepare(case.generate(each)) for each in (_WARM_UP_OPS, size))
    with reporting_to(lambda diagnostic: None):
        warm_up()
        started = time.process_time()
        work()
        return time.process_time() - started


def in_fresh_process(case: Case, size: int) -> float:
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(checked_seconds, (case, size)) or sys.exit(1)


def checked_seconds(case: Case, size: int) -> float | None:
    try:
        return seconds(case, size)
    except tfopt.Error as error:
        print(f"{case.name}: {error}", file=sys.stderr)
        return None


def report(cases: dict[str, Case], size: int, repeats: int) -> bool:
    """Print a row of a Markdown table as each case ends, and return whether all were within the limit."""
    sizes, ratios = (size, size * GROWTH), []
    print(f"| Case | {sizes[0]:,} ops | {sizes[1]:,} ops | Ratio |\n| --- | ---: | ---: | ---: |")
    for name, case in cases.items():
        rounds = [[in_fresh_process(case, each) for each in sizes] for _ in range(repeats)]
        small, large = map(min, zip(*rounds, strict=True))
        ratios.append(large / small)
        print(f"| {name} | {small:.3f} s | {large:.3f} s | {ratios[-1]:.1f}x |", flush=True)
    print(f"\nCPU time. The worst ratio is {max(ratios):.1f}x, and the limit {LIMIT:.0f}x. {machine()}.")
    return max(ratios) <= LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", default=[""], metavar="WORD")
    parser.add_argument("--list", action="store_true", help="only name the cases")
    parser.add_argument("--ops", type=int, default=10_000, help="the smaller size")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    named = {f"{family}/{case.name}": case for family, cases in all_cases().items() for case in cases}
    chosen = {name: case for name, case in named.items() if any(word in name for word in options.words)}
    if not chosen:
        parser.error("no case has such a name: see --list")
    if options.ops < 1 or options.repeats < 1:
        parser.error("--ops and --repeats must be positive")
    if options.list:
        print(*chosen, sep="\n")
        return 0
    return int(not report(chosen, options.ops, options.repeats))


if __name__ == "__main__":
    sys.exit(main())
