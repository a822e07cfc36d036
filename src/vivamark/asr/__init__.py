"""The Kaldi DNN-HMM recogniser."""
