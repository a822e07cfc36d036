"""The utterances that the recogniser learns from, and their features."""
