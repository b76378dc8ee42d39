"""One random model, and what a pipeline changes about it."""

import contextlib
import shutil
import traceback

import numpy as np
import tensorflow as tf

from model_checks import random_models, structure
from model_checks.command import Refused, tfopt
from model_checks.models import SavedModel

EXACT = ["-tf-remove-identities"]
"""This pipeline must keep every bit. The others may round differently."""

_MEANT_ERRORS = ("assertion failed", "does not have value")
_GRAPPLER_EVERY = 3


class Unfit(Exception):
    """TensorFlow cannot build or run the original, so there is nothing to compare with."""


class Trial:
    def __init__(self, seed, plan, folder):
        build = random_models.BUILDERS[seed % len(random_models.BUILDERS)]
        self.plan, self.kind = plan, build.__name__
        self.path = folder / ("model" if "saved" in self.kind else "model.pb")
        self._output = self.path.with_stem("output")
        _remove(self.path)
        try:
            self._observe = build(plan, self.path)
            self._expected = {False: self._observe(self.path, False)}
        except Exception as error:
            raise Unfit(_brief(error)) from error
        for outcome in self._expected[False].values():
            if isinstance(outcome, str) and not outcome.endswith(_MEANT_ERRORS):
                raise Unfit(outcome)
        if seed % _GRAPPLER_EVERY == 0:
            self._add_grappler()
        self._verdicts = {(_graph_bytes(self.path), is_exact): "" for is_exact in (False, True)}

    def _add_grappler(self):
        """Grappler has faults of its own, so it counts only where it leaves the original's meaning alone."""
        with contextlib.suppress(tf.errors.OpError):
            seen = self._observe(self.path, True)
            if all(_is_same(each, self._expected[False].get(title), False) for title, each in seen.items()):
                self._expected[True] = seen

    def fault(self, pipeline):
        """What the pipeline changes, or "". Raises `Refused` if tfopt declines with a message."""
        _remove(self._output)
        try:
            tfopt(self.path, *pipeline, "-o", self._output)
        except Refused:
            raise
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return f"tfopt crashes in {place.name}: {_brief(error)}"
        key = (_graph_bytes(self._output), pipeline == EXACT)
        if key not in self._verdicts:
            self._verdicts[key] = next(filter(None, self._changes(is_exact=pipeline == EXACT)), "")
        return self._verdicts[key]

    def _changes(self, is_exact):
        for with_grappler, expected in self._expected.items():
            found = self._difference(self._output, expected, with_grappler, is_exact and not with_grappler)
            yield f"with Grappler, {found}" if found and with_grappler else found
        if self.path.is_file():
            before, after = _outputs(self.path), _outputs(self._output)
            if before != after:
                yield f"unconsumed nodes: gains {sorted(after - before)}, loses {sorted(before - after)}"

    def _difference(self, path, expected, with_grappler, is_exact=False):
        try:
            actual = self._observe(path, with_grappler)
        except Exception as error:
            return f"TensorFlow fails: {_brief(error)}"
        for title, outcome in expected.items():
            if not _is_same(actual.get(title), outcome, is_exact):
                return f"{title}: {_spell(actual.get(title))} instead of {_spell(outcome)}"
        return ""


def _is_same(actual, expected, is_exact):
    if not (isinstance(actual, dict) and isinstance(expected, dict)):
        return isinstance(actual, str) and actual == expected
    return actual.keys() == expected.keys() and all(
        (actual[name].dtype, actual[name].shape) == (value.dtype, value.shape)
        and (
            actual[name].tobytes() == value.tobytes()
            if is_exact and not name.startswith(random_models.GRADIENT)
            else np.allclose(actual[name], value, rtol=1e-4, atol=1e-4, equal_nan=True)
        )
        for name, value in expected.items()
    )


def _spell(outcome):
    if isinstance(outcome, dict):
        return str({name: value.astype(float).round(4).tolist() for name, value in outcome.items()})
    return f"<{outcome}>"


def _brief(error):
    text = " ".join(str(error).split())
    return f"{type(error).__name__}: {text if len(text) < 300 else f'{text[:100]} ... {text[-200:]}'}"


def _graph_bytes(path):
    """Equal for equal models, however their maps were ordered."""
    if path.is_file():
        return tf.compat.v1.GraphDef.FromString(path.read_bytes()).SerializeToString(deterministic=True)
    return SavedModel(path, None).read(path).SerializeToString(deterministic=True)


def _outputs(path):
    graph = tf.compat.v1.GraphDef.FromString(path.read_bytes())
    inputs = {node.name for node in graph.node if node.op.startswith("Placeholder")}
    return set(structure.unconsumed(graph)) - inputs


def _remove(path):
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
