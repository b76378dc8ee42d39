"""Identities in a chain, side by side, and before one very wide op."""

from scaling_cases import cases
from scaling_cases.text import DATA, chain, cluster, keep, main, op

_CONTROL = "!tf_executor.control"


def identity_chain(size: int) -> str:
    return main(cluster([*chain("tf.Identity", size), keep([size - 1])]))


def identity_n_chain(size: int) -> str:
    return main([*chain("tf.IdentityN", size), keep([size - 1])])


def identity_fan(size: int) -> str:
    copies = [f"%{step} = {op('tf.Identity', ['%x'])}" for step in range(size)]
    return main(cluster([*copies, keep(range(size))]))


def _island(step: int | str, wrapped: str, waits: str = "") -> str:
    return f"%{step}, %done{step} = tf_executor.island({waits}) wraps {wrapped}"


def _graph(islands: list[str], last: str) -> str:
    return main(["tf_executor.graph {", *islands, f"tf_executor.fetch {last} : {_CONTROL}", "}"])


def waiting_chain(size: int) -> str:
    """Each identity waits for an effect of its own, and the last reader inherits them all."""
    islands = [_island(0, op("tf.Effect", []))]
    for step in range(1, size // 2):
        islands.append(_island(f"effect{step}", op("tf.Effect", [])))
        islands.append(_island(step, op("tf.Identity", [f"%{step - 1}"]), f"%doneeffect{step}"))
    return _graph([*islands, _island("last", op("tf.Effect", [f"%{size // 2 - 1}"]))], "%donelast")


def one_wide_follower(size: int) -> str:
    """One op both reads many values and waits for an identity of each."""
    steps = range(size // 2)
    islands = [_island(step, op("tf.Neg", ["%x"])) for step in steps]
    islands += [_island(f"copy{step}", op("tf.Identity", [f"%{step}"])) for step in steps]
    total = op("tf.AddN", [f"%{step}" for step in steps], DATA)
    waits = ", ".join(f"%donecopy{step}" for step in steps)
    return _graph([*islands, _island("last", total, waits)], "%donelast")


_INPUTS = {
    "tf-remove-identities": [identity_chain, identity_fan, waiting_chain, one_wide_follower],
    "tf-tpu-identity-pruning": [identity_chain, identity_fan],
    "tf-identity-n-bypass": [identity_n_chain],
    "tf-identity-propagation": [identity_chain, identity_fan],
    "tf-tensor-device-copy": [identity_chain, identity_fan],
}
CASES = cases(_INPUTS)
