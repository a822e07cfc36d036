"""Tells whether a response answers its prompt, for prompts never seen in training too."""
