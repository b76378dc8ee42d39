"""Check in TensorFlow that tfopt keeps models whole, and that -tf-remove-identities changes nothing they do.

    check_models.py [--random N] [--first SEED] [--keep FOLDER] [NAME]...

Run it with a Python that has TensorFlow and tfopt's dependencies. It builds each model, then checks:

1. With no passes, the model comes back equal, and a GraphDef also by way of .mlir.
2. The pass removes only identities that nothing names, and leaves the order of effects as it is.
3. Results, variables and placements are bit-equal before and after.
4. No more identities stay than Grappler keeps, unless `explain` gives a reason that the graph bears out.
5. Results and variables are also bit-equal after -tf-standard-pipeline.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import tensorflow as tf
from model_checks import graphs, grappler, models, random_models, reasons, saved_models, structure
from model_checks.command import Refused, tfopt

MOST_PROBLEMS_SHOWN = 4


def variant(model, label, suffix=None):
    return model.path.with_name(f"{model.path.stem}.{label}{suffix or model.path.suffix}")


def check_round_trips(model):
    tfopt(model.path, "-o", copy := variant(model, "copy"))
    yield from differences(model, copy, "with no passes")
    if isinstance(model, models.GraphModel):
        tfopt(model.path, "-o", text := variant(model, "text", ".mlir"))
        tfopt(text, "-o", back := variant(model, "back"))
        yield from differences(model, back, "by way of .mlir")


def differences(model, path, route):
    old, new = (model.read(each).SerializeToString(deterministic=True) for each in (model.path, path))
    if old != new:
        old, new = (structure.nodes_by_key(model.graph(each)) for each in (model.path, path))
        changed = [structure.spell(key) for key in old | new if old.get(key) != new.get(key)]
        yield f"{route}, it differs in {changed[0] if changed else 'the order of nodes, or outside them'}"
    if model.other_files(model.path) != model.other_files(path):
        yield f"{route}, its variables, assets or other files differ"


def check_removal(model, counts):
    """`counts` learns how many identities there are, who keeps how many, and why."""
    explanation = tfopt(model.path, "-tf-remove-identities=explain", "-o", clean := variant(model, "clean"))
    before, after, needed = model.graph(model.path), model.graph(clean), model.needed_names()
    yield from structure.damage(before, after, needed)
    if model.other_files(model.path) != model.other_files(clean):
        yield "the pass changes its variables, assets or other files"
    yield from check_behaviour(model, clean)
    ours, theirs = structure.identities(after), grappler.kept_identities(before, needed)
    counts.update(before=len(structure.identities(before)), tfopt=len(ours), grappler=len(theirs))
    explained = reasons.parse(explanation)
    for key in sorted(ours ^ explained.keys()):
        yield f"`explain` {'omits' if key in ours else 'lists the removed'} {structure.spell(key)}"
    if len(ours) > len(theirs):
        counts["models above Grappler"] += 1
        evidence = reasons.Evidence(after, needed)
        for key in sorted((ours - theirs) & explained.keys()):
            if kind := evidence.confirm(key, explained[key]):
                counts[f"kept there for {kind}"] += 1
            else:
                yield f"Grappler removes {structure.spell(key)}, and this does not hold: {explained[key]}"


def check_pipeline(model):
    """Placements may change. So may a function's nodes, and tfopt must refuse if one of those is named."""
    try:
        tfopt(model.path, "-tf-standard-pipeline", "-o", simple := variant(model, "simple"))
    except Refused as error:
        if "the object graph needs it" in str(error):
            return
        raise
    for problem in check_behaviour(model, simple):
        if models.PLACEMENT not in problem:
            yield f"after -tf-standard-pipeline, {problem}"


def check_behaviour(model, clean):
    expected = dict(model.observe(model.path))
    try:
        actual = dict(model.observe(clean))
    except (tf.errors.OpError, ValueError, LookupError) as error:
        yield f"TensorFlow fails on the result: {str(error)[:400]} ... {str(error)[-400:]}"
        return
    for title, value in expected.items():
        if actual.get(title, value if title.startswith(models.PLACEMENT) else None) != value:
            yield f"there is a change in {title}"


def check(name, model, counts):
    problems = []
    for findings in (
        check_round_trips(model),
        check_removal(model, counts),
        check_pipeline(model),
    ):
        try:
            problems.extend(findings)
        except Refused as error:
            problems.append(f"tfopt fails: {error}")
    for problem in problems[:MOST_PROBLEMS_SHOWN]:
        print(f"FAIL {name}: {problem}", flush=True)
    return not problems


def cases(options):
    """The row of the table that each model counts towards, its file's name, and its builder."""
    for name, build in graphs.BUILDERS:
        yield name, f"{name}.pb", build
    for name, build in saved_models.BUILDERS:
        yield name, name, build
    for seed in range(options.first, options.first + options.random):
        yield "random", f"random{seed}.pb", partial(random_models.plain_graph, seed)


def show(rows):
    columns = ("models", "passed", "before", "tfopt", "grappler")
    total = sum(rows.values(), Counter())
    print(f"{'':26}", *(f"{column:>8}" for column in columns))
    for name, counts in (*rows.items(), ("total", total)):
        print(f"{name:26}", *(f"{counts[column]:8}" for column in columns))
    for label in sorted(total.keys() - columns, reverse=True):
        print(f"{label}: {total[label]}")


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", help="check only the models whose names start with one of these")
    parser.add_argument("--random", type=int, default=1000, help="how many random graphs (default: 1000)")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first of them")
    parser.add_argument("--keep", type=Path, help="copy the files of the models that fail into this folder")
    options = parser.parse_args()
    options.cases = [case for case in cases(options) if case[1].startswith(tuple(options.names) or "")]
    if not options.cases:
        parser.error("no model has such a name")
    return options


def main():
    options, rows = read_options(), {}
    models.configure()
    for row, name, build in options.cases:
        counts = rows.setdefault(row, Counter())
        with tempfile.TemporaryDirectory() as scratch:
            has_passed = check(name, build(Path(scratch, name)), counts)
            counts.update(models=1, passed=int(has_passed))
            if options.keep and not has_passed:
                shutil.copytree(scratch, options.keep, dirs_exist_ok=True)
    show(rows)
    return int(any(counts["passed"] < counts["models"] for counts in rows.values()))


if __name__ == "__main__":
    sys.exit(main())
