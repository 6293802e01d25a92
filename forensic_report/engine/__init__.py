"""Likelihood ratios for authorship and for inserted passages, and the trials that test them."""

from forensic_report.engine.engine import Engine
from forensic_report.findings.engine import Comparison, Explanation, Insertion

__all__ = ["Comparison", "Engine", "Explanation", "Insertion"]
