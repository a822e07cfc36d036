"""Every figure: decisions, transcripts and off-topic scores against their labels."""
