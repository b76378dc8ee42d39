"""Time whole processes side by side, and show the results as ratios to a peer. POSIX only.

ours, peer = compare([Job(["tfopt", path]), Job([mlir_opt, path])], repeats=5)
print(table([Row("small file", ours, peer)], peer="mlir-opt"))
"""

import os
import platform
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

LLVM_BIN = os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Job(NamedTuple):
    """A process to measure. `stdin` and `stdout` are paths; `variables` add to the environment."""

    argv: Sequence[str | os.PathLike[str]]
    stdin: str | os.PathLike[str] = os.devnull
    stdout: str | os.PathLike[str] = os.devnull
    variables: Mapping[str, str] = {}
    status: int = 0


class Cost(NamedTuple):
    """Seconds and bytes. CPU time includes the descendants; memory is that of the largest process.

    Linux counts the measuring process's own peak as a floor, so keep large inputs out of its memory.
    """

    wall: float
    cpu: float
    memory: float


class Row(NamedTuple):
    name: str
    ours: Cost
    peer: Cost


def program(name: str, folder: str | None = None) -> str:
    """Find a program in `folder`, beside this Python or on PATH, in that order, or exit."""
    folders = [folder, os.path.dirname(sys.executable), os.environ.get("PATH")]
    found = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    return found or sys.exit(f"cannot find {name}")


def measure(job: Job) -> Cost:
    """Run a job once. Exit if it ends with the wrong status, since the time of a failure means nothing."""
    with open(job.stdin, "rb") as stdin, open(job.stdout, "wb") as stdout, tempfile.TemporaryFile() as stderr:
        # An installed package has its bytecode, so let the warm-up round write that of an editable one.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **job.variables}
        started = time.perf_counter()
        process = subprocess.Popen(job.argv, stdin=stdin, stdout=stdout, stderr=stderr, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != job.status:
            stderr.seek(0)
            command = shlex.join(map(str, job.argv))
            sys.exit(f"{command}: status {process.returncode}\n{stderr.read(4000).decode(errors='replace')}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * BYTES_PER_RSS_UNIT)


def compare(jobs: Sequence[Job], repeats: int = 5, warm_ups: int = 1) -> list[Cost]:
    """Return each job's median cost. The jobs take turns, so a change in load affects them alike."""
    rounds = [[measure(job) for job in jobs] for _ in range(warm_ups + repeats)][warm_ups:]
    return [median(costs) for costs in zip(*rounds, strict=True)]


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(*(statistics.median(samples) for samples in zip(*costs, strict=True)))


def table(rows: Iterable[Row], peer: str, ours: str = "tfopt") -> str:
    """Lay out rows in Markdown. A ratio is our cost over the peer's, so below 1 we are ahead."""
    sides = (ours, peer)
    lines = [
        [
            "Case",
            *(f"{side} (wall, CPU, memory)" for side in sides),
            "Wall ratio",
            "CPU ratio",
            "Memory ratio",
        ],
        ["---", *["---:"] * 5],
    ]
    for row in rows:
        ratios = (f"{mine / theirs:.2f}" for mine, theirs in zip(row.ours, row.peer, strict=True))
        lines.append([row.name, _describe(row.ours), _describe(row.peer), *ratios])
    body = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return f"{body}\n\nMedians. Ratios are {ours} / {peer}: below 1, {ours} is ahead. {machine()}."


def _describe(cost: Cost) -> str:
    return f"{cost.wall:.3f} s, {cost.cpu:.3f} s, {cost.memory / 2**20:.0f} MiB"


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
