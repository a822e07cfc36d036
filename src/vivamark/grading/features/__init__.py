"""What describes a text to the trees: edits, noisy channels and counts from training."""
