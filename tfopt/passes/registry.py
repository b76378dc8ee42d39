"""The table of all passes. It feeds the flags, the help and the docs without importing any of them."""

from tfopt.passes.definition import ANY, FUNCTION, Option, Pass, Pipeline

IDENTITY = [
    Pass(
        "tf-tpu-identity-pruning",
        "identity.tpu_identity_pruning",
        "Remove identities from TPU clusters and the functions that they call",
    ),
    Pass("tf-identity-n-bypass", "identity.identity_n_bypass", "Forward tf.IdentityN operands", on=FUNCTION),
    Pass(
        "tf-identity-propagation",
        "identity.identity_propagation",
        "Route users around identities that carry no sharding",
        on=FUNCTION,
    ),
    Pass(
        "tf-tensor-device-copy",
        "identity.tensor_device_copy",
        "Remove identities that move no tensor between devices",
        on=FUNCTION,
    ),
]

EXECUTOR: list[Pass] = []

SIMPLIFY: list[Pass] = []

DEVICE: list[Pass] = []

RESOURCES: list[Pass] = []

QUANTIZATION: list[Pass] = []

DEBUG = [
    Pass("strip-debuginfo", "debug.strip_debuginfo", "Make every location unknown", on=ANY),
    Pass("print-op-stats", "debug.op_stats", "Count the ops of each name, on stderr", Option("json", False, "Write JSON"), on=ANY),
    Pass("view-op-graph", "debug.op_graph", "Draw the IR for Graphviz, on stderr",
        Option("output", "", "Write to this file instead"),
        Option("max-label-len", 20, "Cut attributes to this many characters"),
        Option("print-attrs", True, "Show attributes"),
        Option("print-result-types", True, "Show result types"), on=ANY),
]

FAMILIES = {
    "Identities": IDENTITY,
    "Executor graphs": EXECUTOR,
    "Simplification": SIMPLIFY,
    "Devices and TPUs": DEVICE,
    "Resources and control flow": RESOURCES,
    "Quantization": QUANTIZATION,
    "Debugging": DEBUG,
}

# TEMPORARY: rows of families under construction
import os as _os, importlib as _importlib  # noqa
for _file in sorted(_os.listdir(_os.path.dirname(__file__))):
    if _file.startswith("rows_"):
        for _name, _rows in vars(_importlib.import_module("tfopt.passes." + _file[:-3])).items():
            if _name in ("IDENTITY", "EXECUTOR", "SIMPLIFY", "DEVICE", "RESOURCES", "QUANTIZATION", "DEBUG"):
                globals()[_name] += _rows

PASSES = {row.name: row for family in FAMILIES.values() for row in family}
