"""A club's own rules: from a file's text to a scenario like any other."""
