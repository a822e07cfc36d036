"""The model folder and its migrations."""
