"""Trains the general judge, and exports it for a model folder."""
