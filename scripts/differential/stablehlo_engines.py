"""Run functions by the engines of `run-stablehlo`, for diff_hlo.py: stablehlo_engines.py TOOL ENGINE ANSWERS

A pickled list of calls comes on stdin. A call is a function's name, its text, the types of its arguments and
of its results, and its inputs. An answer is a list of arrays, or else an error's text. Many calls are
compiled as one module, and a module that fails is halved until the fault is found.
"""

import contextlib
import importlib
import multiprocessing
import os
import pickle
import runpy
import signal
import sys
from pathlib import Path

CALLS_IN_A_MODULE = 16
SECONDS_FOR_A_MODULE = 120


def module_of(calls: list) -> str:
    arguments, lines, returned, types = [], [], [], []
    for name, _, inputs, results, _ in calls:
        names = [f"%{name}_{at}" for at in range(len(inputs))]
        arguments += map(": ".join, zip(names, inputs, strict=True))
        signature = f"({', '.join(inputs)}) -> ({', '.join(results)})"
        lines.append(f"%{name}:{len(results)} = func.call @{name}({', '.join(names)}) : {signature}")
        returned += [f"%{name}#{at}" for at in range(len(results))]
        types += results
    lines.append(f"return {', '.join(returned)} : {', '.join(types)}")
    main = f"func.func @main({', '.join(arguments)}) -> ({', '.join(types)}) {{"
    return "\n".join([*(call[1] for call in calls), main, *lines, "}"])


def run_apart(run, engine: str, calls: list) -> list | str:
    """In a forked copy, since an engine may abort."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        signal.alarm(SECONDS_FOR_A_MODULE)
        try:
            writer.send(run(module_of(calls), [each for call in calls for each in call[4]], engine, "main"))
        except Exception as error:
            writer.send(str(error)[:600])
        os._exit(0)
    writer.close()
    outcome = "Crash"
    with contextlib.suppress(EOFError):
        outcome = reader.recv()
    os.waitpid(child, 0)
    return outcome


def answers_to(run, engine: str, calls: list) -> list:
    outcome = run_apart(run, engine, calls)
    if not isinstance(outcome, str):
        results = iter(outcome)
        return [[next(results) for _ in call[3]] for call in calls]
    if len(calls) == 1:
        return [outcome]
    half = len(calls) // 2
    return answers_to(run, engine, calls[:half]) + answers_to(run, engine, calls[half:])


def main() -> None:
    tool, engine, path = sys.argv[1:]
    run = runpy.run_path(tool)["run"]
    for name in ["iree.compiler", "iree.runtime"] if engine == "iree" else ["jax", "jax.extend.backend"]:
        importlib.import_module(name)
    calls = pickle.load(sys.stdin.buffer)
    answers = []
    for start in range(0, len(calls), CALLS_IN_A_MODULE):
        answers += answers_to(run, engine, calls[start : start + CALLS_IN_A_MODULE])
    Path(path).write_bytes(pickle.dumps(answers))


if __name__ == "__main__":
    main()
