"""Scores of style against a population of writers, before calibration."""
