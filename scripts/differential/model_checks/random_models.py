"""Random programs as GraphDefs and SavedModels, and what a client sees of each in TensorFlow.

A builder takes a `Plan` and a path. It writes the model, and returns a function that observes a copy: that
gives the outcome of each call by its title, either arrays by name or the class of an error.
"""

import numpy as np
import tensorflow as tf

from model_checks import structure
from model_checks.models import GraphModel, new_session
from model_checks.programs import Plan, Scope
from model_checks.state import State

v1 = tf.compat.v1

_INPUTS = [
    {"x": np.float32([0.5, -2]), "y": np.float32([-1.25, 3])},
    {"x": np.float32([1.5, 0.1]), "y": np.float32([-0.75, -0.5])},
    {"x": np.float32([-0.3, 0.6]), "y": np.float32([2.25, 1.5])},
]
GRADIENT = "gradient"
"""Starts the names of gradients. TensorFlow sums their terms in an order that depends on the graph."""


def outcome(function, *arguments):
    try:
        return {name: np.asarray(value) for name, value in function(*arguments).items() if value is not None}
    except tf.errors.OpError as error:
        reasons = [text for text in ("assertion failed", "does not have value") if text in error.message]
        detail = error.message.partition("Original stack trace")[0].rpartition("Node: ")[2]
        return f"{type(error).__name__}: {reasons[0] if reasons else ' '.join(detail.split())[:200]}"


def _exercise(calls, read, reset, state):
    """Make each call, and read the state after it. Effects that race with an error are not looked at."""
    seen = {"the state at the start": outcome(read)}
    for title, call in calls:
        seen[title] = outcome(call)
        after, has_failed = outcome(read), isinstance(seen[title], str)
        if has_failed and isinstance(after, dict):
            after = {} if state.has_unordered_asserts else after
            after.pop("counter", None)
        seen[f"the state after {title}"] = after
        if has_failed:
            seen[f"the reset after {title}"] = outcome(reset)
    return seen


class Graph:
    """A program in the default graph, with its inputs, outputs, readers of state and `reset` op by name.

    One that `is_closed` has a single output, which first sets up the state and then includes it.
    """

    def __init__(self, plan, is_closed=False):
        chance = plan.chance("graph")
        inputs = [v1.placeholder(tf.float32, [2], name=name) for name in "xy"]
        self.state = State(chance)
        if is_closed:
            self.state.counter = None
        self.reset = tf.group(self.state.reset(), v1.tables_initializer(), name="reset")
        scope = Scope(plan, self.state, inputs)
        if is_closed:
            with tf.control_dependencies([self.reset]):
                scope.last_effect = tf.identity(inputs[0])
        scope.grow(chance.randint(2, 6))
        results = [scope.values[-1], scope.after_effects(scope.pick())]
        if is_closed:
            results += [scope.read(cell) for cell in self.state.cells]
            results = [tf.concat(results, 0)]
        else:
            results += scope.maybe_dead[-1:]
        endings = [tf.identity, tf.identity, tf.negative, lambda value, name: tf.multiply(value, 1.0, name)]
        results = [chance.choice(endings)(value, f"output{index}") for index, value in enumerate(results)]
        self.inputs = {each.op.name: each.name for each in (*inputs, *scope.defaults)}
        self.outputs = {each.op.name: each.name for each in results}
        self.targets = [] if is_closed else [each.name for each in scope.targets[-1:]]
        self.readers = {} if is_closed else {name: each.name for name, each in self.state.read().items()}
        self.is_closed, self._graph = is_closed, v1.get_default_graph()
        self.interior = scope.pick().name

    def roots(self):
        names = [*self.outputs.values(), *self.targets, *self.readers.values()]
        return [*map(structure.source_of, names), *([] if self.is_closed else [self.reset.name])]

    def _needed_inputs(self, fetches):
        reached = set()
        pending = [self._graph.get_operation_by_name(structure.source_of(name)) for name in fetches]
        while pending:
            if (op := pending.pop()).name not in reached:
                reached.add(op.name)
                pending += [*(each.op for each in op.inputs), *op.control_inputs]
        return reached & self.inputs.keys()

    def exercise(self, session):
        """Fetch the outputs together and one by one, and feed no more than each needs."""

        def call(fetches, values):
            feed = {
                self.inputs[name]: values[name] for name in self._needed_inputs(fetches) if name in values
            }
            return lambda: session.run({name: name for name in fetches}, feed)

        outputs = [*self.outputs.values(), *self.targets]
        groups = [outputs[:2], *([name] for name in outputs)] if len(outputs) > 1 else [outputs]
        defaults = dict.fromkeys(list(self.inputs)[2::2], np.float32([0.7, -4]))
        calls = [
            (f"{' '.join(group)} with feed {index}", call(group, values | (defaults if index == 1 else {})))
            for index, values in enumerate(_INPUTS)
            for group in groups
        ]
        reset = dict if self.is_closed else lambda: session.run({"reset": self.reset.name})
        return _exercise(calls, lambda: session.run(self.readers), reset, self.state)


def _write_graph(plan, path, is_closed):
    chance = plan.chance("file")
    with tf.Graph().as_default() as built:
        graph = Graph(plan, is_closed)
    graph_def = built.as_graph_def(add_shapes=chance.random() < 0.3)
    if is_closed or chance.random() < 0.5:
        graph_def = v1.graph_util.extract_sub_graph(graph_def, graph.roots())
    if chance.random() < 0.3:
        chance.shuffle(nodes := [type(node).FromString(node.SerializeToString()) for node in graph_def.node])
        graph_def.ClearField("node")
        graph_def.node.extend(nodes)
    path.write_bytes(graph_def.SerializeToString())
    return graph


def graph_def(plan, path, is_closed=False):
    graph = _write_graph(plan, path, is_closed)

    def observe(copy, with_grappler):
        with new_session(with_grappler) as session:
            tf.import_graph_def(v1.GraphDef.FromString(copy.read_bytes()), name="")
            if not is_closed:
                session.run(graph.reset.name)
            return graph.exercise(session)

    return observe


def closed_graph_def(plan, path):
    return graph_def(plan, path, is_closed=True)


def plain_graph(seed, path):
    """For check_models.py, which has its own way to observe."""
    graph = _write_graph(Plan(seed), path, is_closed=False)
    names = {node.name for node in v1.GraphDef.FromString(path.read_bytes()).node}
    feeds = [{f"{name}:0": value for name, value in each.items() if name in names} for each in _INPUTS]
    cells = tuple(tensor for name, tensor in graph.readers.items() if name != "counter")
    return GraphModel(path, feeds, list(graph.outputs.values()), graph.reset.name, cells)


def v1_saved_model(plan, path):
    """Its signature also names a tensor that other nodes may consume."""
    with new_session() as session:
        graph = Graph(plan)
        graph.outputs["interior"] = graph.interior
        inputs, outputs = (
            {key: session.graph.get_tensor_by_name(name) for key, name in names.items()}
            for names in (graph.inputs, graph.outputs | graph.readers)
        )
        session.run(v1.global_variables_initializer())
        session.run(graph.reset)
        builder = v1.saved_model.Builder(str(path))
        signatures = {"serving_default": v1.saved_model.predict_signature_def(inputs, outputs)}
        builder.add_meta_graph_and_variables(session, ["serve"], signatures, main_op=v1.tables_initializer())
        builder.save()

    def observe(copy, with_grappler):
        with new_session(with_grappler) as session:
            v1.saved_model.load(session, ["serve"], str(copy))
            return graph.exercise(session)

    return observe


def v2_saved_model(plan, path):
    """It is served in a session, and also reloaded, called and differentiated."""
    chance, module = plan.chance("module"), tf.Module()
    state = State(chance)
    state.weight = module.weight = tf.Variable([0.75, -1.25])
    module.tracked = [each.tracked for each in (*state.cells, *state.tables)]
    module.counter, size = state.counter, chance.randint(1, 3)

    def serve(x, y):
        scope = Scope(plan, state, [x, y * state.weight])
        scope.grow(size)
        return {"first": scope.values[-1], "second": scope.after_effects(scope.pick())}

    def reset():
        state.reset()
        return {"weight": state.weight * 2}

    specs = [tf.TensorSpec([2], name=name) for name in "xy"]
    module.serve = tf.function(serve, specs, autograph=False)
    module.read = tf.function(lambda: state.read() | {"weight": -state.weight}, [], autograph=False)
    module.reset = tf.function(reset, [], autograph=False)
    module.reset()
    tf.saved_model.save(
        module, str(path), {"serve": module.serve, "read": module.read, "reset": module.reset}
    )

    def observe(copy, with_grappler):
        return _served(copy, with_grappler, state) | ({} if with_grappler else _reloaded(copy, state))

    return observe


def _served(path, with_grappler, state):
    with new_session(with_grappler) as session:
        signatures = v1.saved_model.load(session, ["serve"], str(path)).signature_def

        def call(name, values):
            fetches = {key: info.name for key, info in signatures[name].outputs.items()}
            feed = {info.name: values[key] for key, info in signatures[name].inputs.items()}
            return lambda: session.run(fetches, feed)

        calls = [(f"request {index}", call("serve", values)) for index, values in enumerate(_INPUTS)]
        return _exercise(calls, call("read", {}), call("reset", {}), state)


def _reloaded(path, state):
    module = tf.saved_model.load(str(path))

    def train(x, y):
        with tf.GradientTape() as tape:
            tape.watch(x)
            results = module.serve(x, y)
            loss = results["first"] + 3 * results["second"]
        gradients = tape.gradient(loss, [x, module.weight], unconnected_gradients="zero")
        return results | {f"{GRADIENT} {index}": each for index, each in enumerate(gradients)}

    def call(function, values):
        return lambda: function(**{name: tf.constant(value) for name, value in values.items()})

    uses = {"signature": module.signatures["serve"], "training": train}
    calls = [
        (f"{name} {index}", call(function, values))
        for name, function in uses.items()
        for index, values in enumerate(_INPUTS)
    ]
    seen = _exercise(calls, module.read, module.reset, state)
    return {f"{title}, reloaded": each for title, each in seen.items()}


BUILDERS = [graph_def] * 8 + [closed_graph_def] * 7 + [v1_saved_model] * 4 + [v2_saved_model]
"""By the seed's remainder. A v2 SavedModel is rare because it takes ten times as long as the others."""
