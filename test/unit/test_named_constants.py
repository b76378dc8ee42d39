"""The passes that copy constants leave a model those that it feeds or fetches by name."""

import numpy as np
import pytest
from test_inference import X, saved_model
from test_models import FLOAT, constant, in_a_folder, node  # noqa: F401

from tfopt import Model
from tfopt.cli import opt

COPYING = "-constant-op-device-assignment -mhlo-sink-constants-to-control-flow -tf-device-constant-sinking"


@pytest.mark.parametrize("first", ["", "-tf-executor-island-coarsening -canonicalize"])
def test_a_signature_still_feeds_and_fetches_its_constants(first):
    placed = FLOAT + ' device: "/device:CPU:0"'
    parts = [X, constant("fed", [2, 3]), constant("fetched", [5, 7])]
    parts += [
        node("product", "Mul", "x", "fed", more=placed),
        node("y", "AddV2", "product", "fetched", more=placed),
    ]
    signature = {"x": "x:0", "fed": "fed:0"}, {"y": "y:0", "fetched": "fetched:0"}
    model = saved_model(parts, {"serving_default": signature})
    assert opt.main([model, *first.split(), *COPYING.split(), "-o", "out"]) == 0
    results = Model.load("out").run({"x": np.float32([1, 2]), "fed": np.float32([10, 100])})
    assert {name: each.tolist() for name, each in results.items()} == {"y": [15, 207], "fetched": [5, 7]}
