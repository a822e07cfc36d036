"""Prepares off-topic data and trains the default detector. Judging never imports this."""
