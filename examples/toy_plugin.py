"""Makes the dialect in `toy/` known: `tfopt -load-pass-plugin=toy_plugin.py`."""

import toy  # noqa: F401

PASSES = []
