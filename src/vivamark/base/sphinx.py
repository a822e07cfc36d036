"""CMU Sphinx's trigram of American English."""

import pocketsphinx


class SphinxTrigram:
    def __init__(self) -> None:
        self._logarithms = pocketsphinx.LogMath()
        path = pocketsphinx.get_model_path("en-us/en-us.lm.bin")
        self._model = pocketsphinx.NGramModel(pocketsphinx.Config(), self._logarithms, path)

    def log_probability(self, ngram: tuple[str, ...]) -> float:
        """Of the last word after those before it, in nats."""
        return self._logarithms.log_to_ln(self._model.prob(ngram[::-1]))
