"""From frames to ranked hypotheses."""
