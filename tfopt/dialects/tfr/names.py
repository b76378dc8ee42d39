"""The names of the functions that define and declare an op."""

import re


def composition_name(op_name: str) -> str | None:
    """`tf__my_add_n` for `tf.MyAddN`. A name with `_` has none, as there would be no way back."""
    if "_" in op_name:
        return None
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", op_name).replace(".", "_")


def signature_name(composition: str) -> str:
    return f"{composition}_"


def op_name_for(composition: str) -> str:
    """`tf.MyAddN` for `tf__my_add_n`."""
    return re.sub(
        "_(_?)(.?)", lambda found: ("." if found[1] else "") + found[2].upper(), composition, flags=re.DOTALL
    )
