"""Count the ops of each name, on stderr.

    %0 = "tf.Neg"(%x)              func.return , 1
    %1 = "tf.Neg"(%0)      =>        tf.Neg    , 2
    return %1

The op that the pass runs on counts too. The IR does not change.
"""

import sys
from collections import Counter

from tfopt.errors import printable
from tfopt.ir import Operation


def run(root: Operation, *, json: bool) -> bool:
    counts = dict(sorted(Counter(op.name for op in root.walk()).items()))
    print(_as_json(counts) if json else printable(_as_table(counts)), file=sys.stderr)
    return False


def _as_table(counts: dict[str, int]) -> str:
    """Names are aligned at the dot after the dialect."""
    rows = [(*name.partition("."), count) for name, count in counts.items()]
    left = max(len(row[0]) for row in rows)
    right = max(len(row[2]) for row in rows)
    lines = [f"  {dialect:>{left}}{dot:1}{name:<{right}} , {count}" for dialect, dot, name, count in rows]
    return "\n".join(["Operations encountered:", "-----------------------", *lines])


def _as_json(counts: dict[str, int]) -> str:
    import json

    return json.dumps(counts, indent=2, separators=(",", " : "))
