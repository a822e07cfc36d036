"""Compares decisions and transcripts with the labels of a test set."""
