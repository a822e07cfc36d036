"""Prompts, grammars, responses, recordings and n-best lists, as users bring them."""
