"""The general judge: is an answer that nobody listed right, in language and in meaning?"""

from pathlib import Path

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24"
"""Pinned here and not with the others: the weights fit this revision alone."""
WEIGHTS = Path(__file__).with_name("weights.safetensors")
"""Adapters and heads for BASE_MODEL, made by recipes/judge."""
