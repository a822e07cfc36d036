"""Measures of decisions and scores."""
