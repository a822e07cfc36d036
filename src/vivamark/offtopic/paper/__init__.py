"""The attention and similarity-grid detectors of the off-topic paper, in torch."""
