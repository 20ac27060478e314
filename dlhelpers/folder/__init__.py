"""A learner's folder on the command line: start it, update it and show its progress."""
