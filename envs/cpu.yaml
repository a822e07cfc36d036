# What PyPI cannot supply. The rest comes from pyproject.toml.
channels:
  - conda-forge
dependencies:
  - python 3.11.*
  - pip
  - kaldi ==5.5.1172 cpu*
  - kalpy 0.9.*
  - ngram 1.3.*
  # PyPI's torch loads an older libstdc++, after which kalpy cannot be imported.
  - pytorch-cpu >=2.9,<2.15
  - spacy-model-en_core_web_md 3.8.*
