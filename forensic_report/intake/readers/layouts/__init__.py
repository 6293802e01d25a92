"""Telling whose words are whose in the text of a file whose format does not say."""
