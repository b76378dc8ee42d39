"""Choosing among boxes that overlap. A box is two opposite corners, (y, x, y, x)."""

from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels.numbers import require_finite, widened
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


def _overlaps(box: Array, others: Array) -> Any:
    """Intersection over union, of boxes whose lower corner is first."""
    common = (np.minimum(box[2:], others[:, 2:]) - np.maximum(box[:2], others[:, :2])).clip(0).prod(1)
    area, areas = (box[2:] - box[:2]).prod(), (others[:, 2:] - others[:, :2]).prod(1)
    return np.where((area > 0) & (areas > 0), common / (area + areas - common), 0)


def suppress(
    boxes: Array, scores: Array, most: int, overlap: float, least_score: float, sigma: float = 0
) -> tuple[list[int], list[float]]:
    """The boxes that are kept, best first, and their scores.

    Each one drops those that it overlaps by more than `overlap`, or with a `sigma` lowers their scores.
    """
    require(0 <= overlap <= 1, f"requires iou_threshold to be in [0, 1], but got {overlap}")
    require(sigma >= 0, f"requires soft_nms_sigma not to be negative, but got {sigma}")
    require_finite(boxes, scores)
    corners = np.sort(widened(boxes).reshape(-1, 2, 2), 1).reshape(-1, 4)
    left = np.flatnonzero(widened(scores) > least_score)
    scores = widened(scores)[left]
    kept: list[int] = []
    kept_scores: list[float] = []
    while left.size and len(kept) < most:
        best = scores.argmax()
        kept.append(left[best])
        kept_scores.append(scores[best])
        overlaps = _overlaps(corners[left[best]], corners[left])
        if sigma:
            scores = scores * np.exp(-0.5 / sigma * overlaps**2)
        stays = scores > least_score if sigma else ~(overlaps > overlap)
        stays[best] = False
        left, scores = left[stays], scores[stays]
    return kept, kept_scores
