"""The lowering to HLO, on long chains, on wide ops, and on attempts that are undone."""

from scaling_cases import cases
from scaling_cases.text import DATA, chain, keep, main, op


def activations(size: int) -> str:
    return main([*chain("tf.Relu6", size // 2), keep([size // 2 - 1])])


def identities_of_one_value(size: int) -> str:
    return main([*chain("tf.Identity", size), keep(range(size))])


def wide_pack(size: int) -> str:
    type = f"tensor<{size // 4}xf32>"
    return main([f"%0 = {op('tf.Pack', ['%x'] * (size // 4), DATA, type)}", keep([0], type)])


def undone_attempts(size: int) -> str:
    """Each becomes a `chlo` op, which cannot be expanded."""
    type = "tensor<*xf32>"
    return main(
        [*chain("tf.Relu", size // 2, first="%any", type=type), keep([size // 2 - 1], type)],
        f", %any: {type}",
    )


CASES = cases({"xla-legalize-tf": [activations, identities_of_one_value, wide_pack, undone_attempts]})
