"""The table that every word-rate method starts from."""

from dataclasses import dataclass

from forensic_report.core.records import Array


@dataclass(frozen=True)
class WordCounts:
    """`uses[t, w]` is how often text t uses word w; `thousands[t]` is that text's length."""

    uses: Array
    thousands: Array

    def texts(self, which: Array | slice | list[int]) -> "WordCounts":
        return WordCounts(self.uses[which], self.thousands[which])

    def words(self, which: Array) -> "WordCounts":
        return WordCounts(self.uses[:, which], self.thousands)

    @property
    def rates(self) -> Array:
        return self.uses / self.thousands[:, None]

    @property
    def overall_rates(self) -> Array:
        return self.uses.sum(axis=0) / self.thousands.sum()

    @property
    def dispersion(self) -> Array:
        """Pearson's chi-square between the texts, over its degrees of freedom: about 1 for a Poisson word."""
        expected = self.thousands[:, None] * self.overall_rates.clip(1e-12)
        return ((self.uses - expected) ** 2 / expected).sum(axis=0) / max(len(self.thousands) - 1, 1)
