"""Trains the default grader. Judging never imports this."""
