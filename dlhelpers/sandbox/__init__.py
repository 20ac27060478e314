"""Runs a document's answers in a process of their own, under limits."""
