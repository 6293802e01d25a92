"""Shrinking the directions in which some rows vary."""

import numpy as np

from forensic_report.core.records import Array


class Whitening:
    """Multiplies by (I + C / ridge)^(-1/2), where C = rows' rows / len(rows), scaled to a mean variance of 1."""

    def __init__(self, rows: Array, ridge: float) -> None:
        rows = rows / np.sqrt(max(np.sum(rows**2), 1e-12) / rows.shape[1] * ridge)
        # The smaller of the two products has the same non-zero eigenvalues.
        is_wide = len(rows) < rows.shape[1]
        variances, vectors = np.linalg.eigh(rows @ rows.T if is_wide else rows.T @ rows)
        variances = variances.clip(1e-9)
        self._directions = rows.T @ vectors / np.sqrt(variances) if is_wide else vectors
        self._shrinkage = 1 - (1 + variances) ** -0.5

    def __call__(self, vectors: Array) -> Array:
        return vectors - (vectors @ self._directions * self._shrinkage) @ self._directions.T


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
