"""The text processing of the Birmingham 2019 system: rules, and distances into a network."""
