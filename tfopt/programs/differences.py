"""Whether two arrays are the same, and how to show an array in a line."""

import numpy as np

from tfopt.ir.arrays import Array

_LEAST_SCALE = 0.1
_LAST_PLACES = 8
_MOST_SHOWN = 6


def is_inexact_array(array: Array) -> bool:
    return array.dtype.kind in "fc" or "float" in array.dtype.name


def widened(array: Array) -> Array:
    """Floats that numpy has no arithmetic for, as those that it has."""
    return array.astype(np.float32) if is_inexact_array(array) and array.itemsize < 4 else array


def difference(before: Array, after: Array, tolerance: float, scale: float = 1) -> str | None:
    """How `after` differs, as in "was 1.0, and is 2.0".

    A float may be off by `tolerance` times itself, plus a tenth of that times the largest finite element or
    0.1 `scale`. A narrow float has a tolerance of at least 8 units in its last place. NaN equals NaN.
    """
    if (before.dtype, before.shape) != (after.dtype, after.shape):
        return (
            f"was {type_text(before)} {values_text(before)}, and is {type_text(after)} {values_text(after)}"
        )
    if is_inexact_array(before):
        if tolerance:
            tolerance = max(tolerance, _LAST_PLACES * _last_place(before))
        old, new = widened(before), widened(after)
        with np.errstate(all="ignore"):
            largest = float(np.abs(old[np.isfinite(old)]).max(initial=_LEAST_SCALE * scale))
            wrong = ~np.isclose(new, old, tolerance, tolerance * largest / 10, equal_nan=True)
    else:
        wrong = np.asarray(before != after)
    if not wrong.any():
        return None
    index = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
    place = f" at {list(index)} ({wrong.sum():,} of {wrong.size:,} elements differ)" if wrong.size > 1 else ""
    return f"was {before[index]!s}, and is {after[index]!s}{place}"


def distance(before: Array, after: Array) -> float:
    """The largest finite difference between two arrays of floats with one shape. For others it is 0."""
    if not is_inexact_array(before):
        return 0.0
    with np.errstate(all="ignore"):
        gaps = np.asarray(np.abs(widened(before) - widened(after)))
    return float(gaps[np.isfinite(gaps)].max(initial=0))


def _last_place(array: Array) -> float:
    if array.dtype.type.__module__ == "numpy":
        return float(np.finfo(array.dtype).eps)
    import ml_dtypes  # only now, since that can take a second

    return float(ml_dtypes.finfo(array.dtype).eps)  # type: ignore[no-untyped-call]


def type_text(array: Array) -> str:
    return f"{'string' if array.dtype.hasobject else array.dtype.name}{list(array.shape)}"


def values_text(array: Array) -> str:
    """The first elements, in row-major order."""
    shown = [_element_text(element) for element in widened(np.asarray(array.flat[:_MOST_SHOWN]))]
    return shown[0] if array.ndim == 0 else f"[{', '.join(shown + ['...'] * (array.size > _MOST_SHOWN))}]"


def _element_text(element: object) -> str:
    if isinstance(element, bytes):
        return repr(element[:40])[1:] + "..." * (len(element) > 40)
    return f"{element:.6g}" if isinstance(element, np.inexact) else str(element)
