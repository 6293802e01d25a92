"""One reader for each kind of file. Each turns bytes into an Extraction."""
