"""Training networks with torch, and running them without it."""
