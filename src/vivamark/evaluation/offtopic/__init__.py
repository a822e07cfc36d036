"""Measures the off-topic detectors."""
