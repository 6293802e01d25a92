"""From a case file and the files that it names to the words that are analysed, accounting for every character."""
