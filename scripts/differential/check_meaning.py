"""Check in TensorFlow that no pass changes what a random model computes.

    check_meaning.py 0 2000                           seeds 0 to 1999
    check_meaning.py 17 --passes='-cse' --shrink      one seed and one pipeline, made as small as it gets

Run it with a Python that has TensorFlow and tfopt's dependencies. Each seed gives a GraphDef or a SavedModel.
Its results, its variables and tables after each call, its errors, its gradients and its unconsumed nodes must
stay the same under six pipelines and under random orders of passes. Only the random orders may be refused.

Each fault is one line, which ends in the command that repeats it, and its model is kept in faults/.
"""

import argparse
import gc
import itertools
import multiprocessing
import os
import random
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("OMP_NUM_THREADS", "1")

from model_checks import models
from model_checks.command import Refused, pass_families
from model_checks.programs import Plan
from model_checks.trial import EXACT, Trial, Unfit

PIPELINES = [
    EXACT,
    ["-tf-standard-pipeline"],
    ["-tf-standard-pipeline=enable-inliner"],
    ["-tf-standard-pipeline", "-tf-remove-identities"],
    ["-tf-executor-island-coarsening"],
    ["-tf-functional-control-flow-to-regions", "-tf-region-control-flow-to-functional"],
]
COMMON_FAMILIES = ("Identities", "Executor graphs", "Simplification", "Shapes")
LEFT_OUT = re.compile(r"-(quant-(?!prepare-lifting)|tf-to-quant|tf-test-|print-op-stats|view-op-graph)")
"""Passes that are meant to change a model, and those that only report."""

MOST_DRAWS = 20
SECONDS_A_STEP = 120
SEEDS_A_PROCESS = 100
"""TensorFlow never frees some of what a model needed."""


def random_orders(seed, count):
    """Each has a few of the passes that people run on models, and often one of the others."""
    chance, families = random.Random(seed), pass_families()
    common = [flag for name in COMMON_FAMILIES for flag in families[name] if not LEFT_OUT.match(flag)]
    common += ["-canonicalize", "-cse", "-inline", "-tf-shape-inference", *itertools.chain(*PIPELINES)]
    every = [flag for flags in families.values() for flag in flags if not LEFT_OUT.match(flag)]
    for _ in range(count):
        order = chance.choices(common, k=chance.randint(1, 4)) + chance.choices(every, k=chance.randint(0, 2))
        chance.shuffle(order)
        yield order


def without_names(message):
    """So that messages of one kind are counted together."""
    return re.sub(r"'(?!tf[._])[^' ]*'|\S*[\d/]\S*", "_", message)[:110]


def fault_of(trial, pipeline, counts):
    try:
        return trial.fault(pipeline)
    except Refused as refusal:
        message = str(refusal).partition("error: ")[2].partition("\n")[0]
        if pipeline in PIPELINES or not message or message.startswith("internal error"):
            return f"refused: {message or refusal}"
        counts.update(["random orders refused", f"refused: {without_names(message)}"])
        return ""


def first_fit(seed, folder, counts):
    """TensorFlow rejects some programs, as when it lacks a gradient. Then another is drawn."""
    for draw in range(MOST_DRAWS):
        try:
            return Trial(seed, Plan(f"{seed}/{draw}"), folder)
        except Unfit as reason:
            counts[f"drawn again: {without_names(str(reason))}"] += 1
    sys.exit(f"TensorFlow rejects every program of seed {seed}")


def shrunk(seed, trial, pipeline, folder):
    """Leave out each pass, and then each part of the program, that the fault does not need."""
    if pipeline not in PIPELINES or not fault_of(trial, pipeline, Counter()).startswith("refused"):
        for index in reversed(range(len(pipeline))):
            fewer = pipeline[:index] + pipeline[index + 1 :]
            if fewer and fault_of(trial, fewer, Counter()):
                pipeline = fewer
    plan = trial.plan
    for part in sorted(plan.parts, key=lambda number: (number.count("."), number)):
        smaller = Plan(plan.seed, {*plan.omitted, part})
        try:
            if part in plan.parts and fault_of(Trial(seed, smaller, folder), pipeline, Counter()):
                plan = smaller
        except Unfit:
            continue
    return Trial(seed, plan, folder), pipeline


def check(seed, options, folder, announce):
    counts = Counter()
    announce((seed, None))
    trial = first_fit(seed, folder, counts)
    pipelines = [options.passes] if options.passes else [*PIPELINES, *random_orders(seed, options.orders)]
    faults = {}
    for pipeline in pipelines:
        announce((seed, pipeline))
        counts["pipelines"] += 1
        if fault := fault_of(trial, pipeline, counts):
            faults.setdefault(fault, pipeline)
    for fault, pipeline in faults.items():
        report(seed, pipeline, f"{trial.kind}: {fault}")
    if faults and options.shrink:
        trial, pipeline = shrunk(seed, trial, next(iter(faults.values())), folder)
        parts = ", ".join(f"{number} {kind}" for number, kind in trial.plan.parts.items())
        fault = fault_of(trial, pipeline, Counter())
        print(f"  shrunk to [{parts}] {' '.join(pipeline)}: {fault}", flush=True)
    if faults:
        options.keep.mkdir(parents=True, exist_ok=True)
        kept = options.keep / f"seed{seed}{trial.path.suffix}"
        shutil.rmtree(kept, ignore_errors=True)
        shutil.move(trial.path, kept)
    counts.update({"models": 1, f"models: {trial.kind}": 1, "models with faults": int(bool(faults))})
    return counts


def report(seed, pipeline, fault):
    passes = f" --passes='{' '.join(pipeline)}'" if pipeline else ""
    print(f"FAULT {fault} | check_meaning.py {seed}{passes}", flush=True)


def work(seeds, options, folder, pipe):
    gc.freeze()  # or each collection walks all of TensorFlow
    models.configure()
    for seed in seeds:
        pipe.send(check(seed, options, folder, pipe.send))


def supervise(seeds, options, folder, counts):
    """Check seeds in a fork, until that ends, crashes or hangs. Return the next seed to check."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=work, args=(seeds, options, folder, writer), daemon=True)
    child.start()
    writer.close()
    seed, pipeline, ending = seeds[0], None, "a hang"
    try:
        while reader.poll(SECONDS_A_STEP * (10 if options.shrink else 1)):
            message = reader.recv()
            if isinstance(message, Counter):
                counts.update(message)
            else:
                seed, pipeline = message
    except EOFError:
        child.join()
        ending = child.exitcode and f"a crash with status {child.exitcode}"
    child.kill()
    if ending and pipeline:
        report(seed, pipeline, ending)
        counts.update(["models", "models with faults"])
    elif ending:
        print(f"seed {seed} is not checked: {ending} on the original", flush=True)
        counts["seeds not checked"] += 1
    return seed + 1


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, nargs="?", help="the seed after the last (default: check one)")
    parser.add_argument("--passes", type=str.split, help="check only this pipeline")
    parser.add_argument("--orders", type=int, default=2, help="random orders for each model (default: 2)")
    parser.add_argument("--shrink", action="store_true", help="make each failing model small")
    parser.add_argument("--keep", type=Path, default=Path("faults"), help="the folder for failing models")
    return parser.parse_args()


def main():
    options, counts, start = read_options(), Counter(), time.monotonic()
    seed, end = options.first, options.end or options.first + 1
    with tempfile.TemporaryDirectory() as folder:
        while seed < end:
            seed = supervise(range(seed, min(end, seed + SEEDS_A_PROCESS)), options, Path(folder), counts)
            progress = f"{counts['models']} models, {counts['models with faults']} with faults"
            print(f"{progress}, {time.monotonic() - start:.0f} s", flush=True)
    for label, count in sorted(counts.items()):
        print(f"{count:6} {label}")
    return int(counts["models with faults"] > 0 or not counts["models"])


if __name__ == "__main__":
    sys.exit(main())
