"""Held-out trials, and how much each may count."""

from dataclasses import dataclass, replace

import numpy as np

from forensic_report.core.records import Array


@dataclass(frozen=True)
class Trials:
    """Trials cut from one source, a document or a writer, are not independent: together they weigh 1 at most.

    `source` is where the questioned text came from, and `other` where the text that it was set against did.
    """

    values: Array
    first_is_true: Array
    source: Array
    other: Array
    weight: Array

    def with_values(self, values: Array) -> "Trials":
        return replace(self, values=values)

    def only(self, which: Array) -> "Trials":
        return Trials(*(column[which] for column in vars(self).values()))

    def sides(self) -> tuple["Trials", "Trials"]:
        """The trials in which the first proposition is true, and those in which the second is."""
        return self.only(self.first_is_true), self.only(~self.first_is_true)

    @property
    def balanced_weight(self) -> Array:
        """Weights that give each proposition a half."""
        first, second = (side.weight.sum() for side in self.sides())
        return self.weight / np.where(self.first_is_true, first, second) / 2


def weigh_by_source(values: Array, first_is_true: Array, source: Array, other: Array | None = None) -> Trials:
    _, group, size = np.unique(2 * source + first_is_true, return_inverse=True, return_counts=True)
    return Trials(values, first_is_true, source, source if other is None else other, 1 / size[group])
