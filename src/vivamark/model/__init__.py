"""The model folder, and the tables and files that are made from it."""
