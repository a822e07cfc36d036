from vivamark.asr.decoding.alignment import SentenceAligner
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.search import Beams
from vivamark.asr.frontend.front_end import FrontEnd
from vivamark.base.learner_errors import EASILY_ADDED, Edit
from vivamark.base.phonetics.pronunciation import pronunciations


def test_neither_added_words_nor_words_that_sound_alike_crowd_out_an_error(asr, spoken):
    samples = spoken("can i rent two bikes")
    speech = FrontEnd(asr / "front_end", threads=1).for_network(samples, slice(0, len(samples)))
    likelihoods = NetworkScorer(asr / "networks/final-smbr", 1)(speech.frames).states
    aligner = SentenceAligner(asr / "gmm/lda_mllt", pronunciations, Beams(0.13, 10, 1500, 6), 50)
    alike = {"to", "too", "tu", "two"}
    edits = [Edit(3, 4, (word,)) for word in alike]
    edits += [Edit(3, 5, ("two", "bikes", word)) for word in EASILY_ADDED]
    found = aligner.around(("can", "i", "rent", "ten", "bikes"), edits, likelihoods, 10, 2)
    assert {sentence[3] for sentence in found if len(sentence) == 5} >= alike
    assert sum(len(sentence) == 6 for sentence in found) == 2
