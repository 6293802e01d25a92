"""A p-value, before and after correction for the number of tests."""

from forensic_report.core.records import Figure, Record


class Significance(Record):
    p: Figure
    corrected_p: Figure
    significant: bool
