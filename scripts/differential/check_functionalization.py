"""Check in TensorFlow that `-tf-functionalize-control-flow` keeps what models with v1 control flow compute.

    check_functionalization.py              the public models and the judge's cases in ../shared
    check_functionalization.py 0 200        the random models of check_meaning.py, seeds 0 to 199
    check_functionalization.py --nests      conditionals and loops nested every way, with their gradients

Run it with a Python that has TensorFlow and tfopt's dependencies. A model passes if no v1 control flow is
left and TensorFlow gives the same results, effects and errors, or if it is refused with a reason.
`-tf-upgrade-legacy` is checked too, on each GraphDef of ../shared, by importing and exporting it.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import numpy as np
import tensorflow as tf
from check_meaning import first_fit
from model_checks import models
from model_checks.command import Refused, tfopt
from model_checks.graphs import v1_control_flow
from reference import SHARED

PASS = "-tf-functionalize-control-flow"
V1_OP = re.compile(r"(Ref|_)?(SwitchN?|Merge|Enter|Exit|NextIteration|LoopCond|ControlTrigger)")
CHECKOUT = Path(__file__).resolve().parents[2]


def has_v1_control_flow(path):
    graph = (models.SavedModel(path, None) if path.is_dir() else models.GraphModel(path, [], [])).graph(path)
    nodes = [*graph.node, *(node for function in graph.library.function for node in function.node_def)]
    return any(V1_OP.fullmatch(node.op) for node in nodes)


def verdict_on(refusal):
    reason = re.search(r"cannot functionalize .*?: (.*)", str(refusal))
    return f"refused: {reason[1]}" if reason else f"FAULT {refusal}"


def check_random(seed, folder, passes):
    trial = first_fit(seed, folder, Counter())
    if not has_v1_control_flow(trial.path):
        return None
    try:
        fault = trial.fault(passes)
    except Refused as refusal:
        return verdict_on(refusal)
    if fault and not re.match(r"unconsumed nodes: gains \[\]", fault):  # pivots and the like are dropped
        return f"FAULT {fault}"
    return "FAULT control flow is left" if has_v1_control_flow(trial.path.with_stem("output")) else "same"


def nested(kinds, x, trips):
    """A conditional or a loop for each of the `kinds`, each inside the one before."""
    if not kinds:
        return tf.sin(x) * x + 0.3
    if kinds[0] == "cond":
        return tf.cond(x[0] > 0.4, lambda: nested(kinds[1:], x, trips) * x, lambda: tf.cos(x))

    def step(index, value):
        return index + 1, tf.tanh(nested(kinds[1:], value, trips)) * x + 0.2

    return tf.while_loop(lambda i, _: i < trips, step, [0, x])[1]


def check_nest(kinds, folder, passes):
    with tf.Graph().as_default() as graph, v1_control_flow():
        x, trips = tf.compat.v1.placeholder(tf.float32, [2], "x"), tf.compat.v1.placeholder(tf.int32, [], "n")
        y = tf.identity(nested(kinds, x, trips), "y")
        tf.identity(tf.gradients(y, x)[0], "gradient")
    path, output = folder / "nest.pb", folder / "functional.pb"
    path.write_bytes(graph.as_graph_def().SerializeToString())
    try:
        tfopt(path, "-tf-output-arrays=y,gradient", "-tf-prune-unused-nodes", *passes, "-o", output)
    except Refused as refusal:
        return f"FAULT {refusal}"
    feeds = [{"x:0": [first, -0.7], "n:0": count} for first in (0.1, 0.5, 1.2) for count in (0, 1, 3)]
    feeds = feeds if "loop" in kinds else [{"x:0": feed["x:0"]} for feed in feeds]
    seen = []
    for each in (path, output):
        with models.new_session() as session:
            tf.import_graph_def(tf.compat.v1.GraphDef.FromString(each.read_bytes()), name="")
            seen.append([session.run(["y:0", "gradient:0"], feed) for feed in feeds])
    return "same" if np.allclose(*seen) and not has_v1_control_flow(output) else "FAULT other results"


def translate(*arguments):
    command = [sys.executable, "-c", "from tfopt.cli.translate import start; start()", *map(str, arguments)]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Refused(done.stderr)


def upgrade(model, output):
    """Through TensorFlow's own forms of import and export."""
    from google.protobuf import text_format

    imported, exported = output.with_suffix(".mlir"), output.with_suffix(".pbtxt")
    translate("-graphdef-to-mlir", "-tf-upgrade-legacy", "-mlir-print-debuginfo", model.path, "-o", imported)
    translate("-mlir-to-graphdef", imported, "-o", exported)
    output.write_bytes(text_format.Parse(exported.read_text(), tf.compat.v1.GraphDef()).SerializeToString())


def check_shared(folder, passes):
    sys.path.insert(0, str(SHARED / "tools"))
    from judging import building, observing
    from judging.isolation import Fault

    def functionalize(model, output):
        tfopt(model.path, *passes, "-o", output)

    for recipe in [
        *building.models_in(SHARED / "models"),
        *building.cases_in(SHARED / "tools/judging/cases.py"),
    ]:
        model = recipe.model()
        if model.checkpoint:
            model = without_checkpoint(model, folder / f"{recipe.name}-frozen.pb")
        if not has_v1_control_flow(model.path):
            continue
        for route in (functionalize,) if model.path.is_dir() else (functionalize, upgrade):
            output = folder / f"{recipe.name}-{route.__name__}{model.path.suffix}"
            try:
                route(model, output)
                observing.compare_both_ways(replace(model, path=output), observing.baseline(model))
                verdict = "FAULT control flow is left" if has_v1_control_flow(output) else "same"
            except Refused as refusal:
                verdict = verdict_on(refusal)
            except Fault as fault:
                verdict = f"FAULT {fault}"
            yield f"{recipe.name}, {route.__name__}", verdict


def without_checkpoint(model, path):
    """A training graph as a GraphDef, whose calls come after one that restores its variables."""
    from judging.building import Call

    meta = tf.compat.v1.MetaGraphDef.FromString(model.path.read_bytes())
    path.write_bytes(meta.graph_def.SerializeToString())
    prefix = {meta.saver_def.filename_tensor_name.partition(":")[0]: str(model.checkpoint)}
    return replace(model, path=path, calls=[Call([meta.saver_def.restore_op_name], prefix), *model.calls])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seeds", type=int, nargs="*", help="the first seed, and the one after the last")
    parser.add_argument("--then", type=str.split, default=[], help="passes to run afterwards")
    parser.add_argument("--nests", action="store_true", help="check nests three deep, with gradients")
    options, counts = parser.parse_args(), Counter()
    passes = [PASS, *options.then]
    with tempfile.TemporaryDirectory() as name:
        if options.nests:
            nests = [
                each for depth in (1, 2, 3) for each in itertools.product(["cond", "loop"], repeat=depth)
            ]
            verdicts = ((" ".join(kinds), check_nest(kinds, Path(name), passes)) for kinds in nests)
        elif options.seeds:
            models.configure()
            seeds = range(options.seeds[0], options.seeds[-1] + (len(options.seeds) == 1))
            verdicts = ((f"seed {seed}", check_random(seed, Path(name), passes)) for seed in seeds)
        else:
            verdicts = check_shared(Path(name), passes)
        for title, verdict in verdicts:
            if verdict:
                print(f"{title}: {verdict}", flush=True)
                counts[verdict.split()[0].rstrip(":")] += 1
    print(", ".join(f"{count} {kind}" for kind, count in sorted(counts.items())))
    return int(counts["FAULT"] > 0)


if __name__ == "__main__":
    sys.exit(main())
