"""Mark for the host the ops of each cluster that XLA cannot compile.

    "tf_device.cluster"() ({
      %0 = "tf.AsString"(%x)            =>      %0 = "tf.AsString"(%x) {_xla_outside_compilation = "auto0"}
    }) {allow_soft_placement = true}

Those are the `tf` ops that XLA lacks, and those on strings. Without `allow_soft_placement`, each is an error
unless it is marked already. Variants cannot be sent, so whatever shares one with a marked op is marked too.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation, Type
from tfopt.ir.diagnostic import raise_all
from tfopt.opdefs import Trait, has_trait
from tfopt.passes.outside_compilation.marks import is_host_bound, is_marked


def run(module: Operation) -> bool:
    for cluster in module.walk(CLUSTER, post_order=True):
        unsupported = [op for op in cluster.walk(post_order=True) if not is_supported(op)]
        if cluster.flag("allow_soft_placement"):
            for number, op in enumerate(unsupported):
                op.set_attr(OUTSIDE_COMPILATION, f"auto{number}")
        else:
            message = "isn't compilable for TPU device. enable soft_device_placement option to run on CPU"
            raise_all(op.op_error(message) for op in unsupported if not is_host_bound(op))
        _keep_variants_on_host(cluster)
    for op in module.walk():
        if is_marked(op) and any(map(is_marked, op.ancestors())):
            op.remove_attr(OUTSIDE_COMPILATION)
    return True


@cache
def _xla_ops() -> frozenset[str]:
    lines = Path(__file__).with_name("xla_ops.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(f"tf.{line}" for line in lines if not line.startswith("#"))


def is_supported(op: Operation) -> bool:
    """XLA drops an assertion, so that may have strings."""
    if op.dialect != "tf" or op.name == "tf.Assert":
        return True
    return op.name in _xla_ops() and not any(map(_has_strings, (*op.operand_types, *op.result_types)))


def _has_strings(type: Type) -> bool:
    return any(each.is_tf("string") for each in (type, *type.subtypes))


def _keep_variants_on_host(cluster: Operation) -> None:
    pending = list(filter(is_marked, cluster.walk(post_order=True)))
    for marked in pending:
        for op in _variant_neighbours(marked):
            if not is_host_bound(op):
                op.set_attr(OUTSIDE_COMPILATION, "auto")
                pending.append(op)


def _variant_neighbours(root: Operation) -> Iterator[Operation]:
    for op in root.walk(post_order=True):
        yield from (operand.op for operand in op.operands if operand.op and operand.type.is_tf("variant"))
        for result in op.results:
            if result.type.is_tf("variant"):
                yield from (user for user in result.users() if not has_trait(user, Trait.IsTerminator))
