"""Turns the tables of results into one self-contained page."""
