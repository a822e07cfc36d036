"""The synthetic demo corpus: our own exercises, answered by a speech synthesiser."""
