# As cpu.yaml, with a torch that trains on an NVIDIA GPU: make env ENV=cuda.
# On a login node without a driver, set CONDA_OVERRIDE_CUDA to the GPU nodes' CUDA version.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - pip
  # Kaldi only aligns and searches, which it does on the processor.
  - kaldi ==5.5.1172 cpu*
  - kalpy 0.9.*
  - ngram 1.3.*
  - pytorch >=2.9,<2.15 cuda*
  - spacy-model-en_core_web_md 3.8.*
# PyPI packages to swap, at the same version, once all else is installed. These two have the same files.
replace:
  onnxruntime: onnxruntime-gpu[cuda,cudnn]
