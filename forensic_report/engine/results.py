"""What the engine returns."""

from forensic_report.findings.engine import Comparison, Explanation, Insertion

__all__ = ["Comparison", "Explanation", "Insertion"]
