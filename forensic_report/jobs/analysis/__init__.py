"""Applying the methods to a case, and recording what they find."""
