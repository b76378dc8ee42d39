"""Write the module to stderr, as it stands at this point of the pipeline.

    tfopt model.mlir -tf-shape-inference -tf-print -canonicalize

Locations are left out, and so are the elements of constants that have more than 16.
"""

import sys

from tfopt.ir import Operation
from tfopt.syntax import to_text


def run(module: Operation) -> bool:
    print(to_text(module, elide_above=16), file=sys.stderr)
    return False
