"""Finding exhibits, reading their bytes once, and extracting all their text."""
