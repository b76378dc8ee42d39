"""The wordings that MLIR's verifiers share."""

from tfopt.ir import Diagnostic, Operation, Shape, Type, report


def quoted(*types: object) -> str:
    """Types as MLIR's messages show them."""
    return ", ".join(f"'{type}'" for type in types)


def unproven(op: Operation, claim: str) -> Diagnostic:
    return op.op_error(f"failed to verify that {claim}")


def incompatible_cast(op: Operation) -> Diagnostic:
    types = f"operand type {quoted(*op.operand_types)} and result type {quoted(*op.result_types)}"
    return op.op_error(f"{types} are cast incompatible")


def inference_error(op: Operation, *inferred: Type) -> Diagnostic:
    """Report that an op's results are not of the types that it infers, and return the error to raise."""
    what = f"are incompatible with return type(s) of operation {quoted(*op.result_types)}"
    report(op.op_error(f"inferred type(s) {quoted(*inferred)} {what}"))
    return op.op_error("failed to infer returned types")


def listed_sizes(shape: Shape) -> str:
    """Sizes without brackets. An unknown one shows as the number that MLIR stores for it."""
    return ", ".join(str(-(1 << 63) if size is None else size) for size in shape or ())
