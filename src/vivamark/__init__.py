"""Marks the spoken answers of language learners."""
