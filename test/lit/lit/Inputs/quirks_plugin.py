"""A pass that fails with a message that says whether the quirks are on."""

from tfopt import quirks
from tfopt.passes.definition import Pass


def run(module):
    raise module.error(f"quirks are {'on' if quirks.enabled() else 'off'}")


PASSES = [Pass("tell-quirks", run, "Say whether the quirks are on")]
