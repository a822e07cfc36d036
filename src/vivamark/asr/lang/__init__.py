"""Lexicon, n-gram models and decoding graphs."""
