"""How a likelihood ratio is put into words and rounded."""

import math

# A smaller ratio is stated as 1, and supports neither side.
LEAST_SUPPORT = 1.1
# Each band's largest ratio. A ratio on an edge takes the weaker band.
BANDS = {
    "weak": 10,
    "moderate": 100,
    "moderately strong": 1_000,
    "strong": 10_000,
    "very strong": 1_000_000,
    "extremely strong": math.inf,
}


def strength(log10_lr: float) -> str:
    return next(name for name, largest in BANDS.items() if abs(log10_lr) <= math.log10(largest))


def stated_ratio(log10_lr: float) -> float:
    """The ratio for the favoured side, rounded down to one figure, or to two when it begins with a 1."""
    # The margin undoes floating-point error, which would turn 2 into 1.9.
    ratio = 10 ** abs(log10_lr) + 1e-9
    unit = 10.0 ** math.floor(math.log10(ratio))
    if ratio < 2 * unit:
        unit /= 10
    return round(math.floor(ratio / unit) * unit, 1)
