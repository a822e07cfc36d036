# Trains the general judge's weights. The target is work/_judge/weights.safetensors.

corpus:
  name: judge
  source: recipes/judge/README.md describes learner_errors.tsv.
