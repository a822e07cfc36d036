from itertools import islice

from _kalpy.lat import SequentialCompactLatticeReader

from vivamark.asr.archives import entries, read_model
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.search import Beams, best_paths, decode
from vivamark.asr.kaldi import run
from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.lang.sentence_graph import SentenceGraph, read_tree
from vivamark.asr.training.data.features import FeatureStore
from vivamark.base.phonetics.pronunciation import pronunciations


def test_the_best_paths_are_those_that_kaldi_lists(asr):
    archive = f"ark:{asr}/st3/lattices/gmm/0.ark"
    listing = run(
        ["lattice-to-nbest", "--n=4", "--acoustic-scale=0.12", archive, "ark:-"],
        ["nbest-to-linear", "ark:-", "ark:/dev/null", "ark,t:-"],
    )
    expected = {
        name: tuple(map(int, words)) for name, *words in map(str.split, listing.splitlines())
    }
    found = {
        f"{key}-{rank}": path.words
        for key, lattice in entries(SequentialCompactLatticeReader, archive)
        for rank, path in enumerate(islice(best_paths(lattice, 0.12), 4), 1)
    }
    assert any(name.endswith("-4") for name in found)
    assert found == expected


def test_a_search_that_cannot_reach_the_end_gives_no_lattice(asr):
    gmm, store = asr / "gmm/lda_mllt", FeatureStore([asr / "st3/features/0"])
    transitions, _ = read_model(gmm / "model.mdl")
    scorer = NetworkScorer(asr / "networks/final-smbr", 1)
    likelihoods = scorer(store.for_network(next(iter(store))).frames).states
    beams = Beams(acoustic_scale=0.3, beam=14, max_active=1000, lattice_beam=4)
    too_long = SentenceGraph(
        ("banana",) * 100, [], pronunciations, transitions, read_tree(gmm / "tree")
    )
    assert decode(OpenGraph(asr / "graphs/final").fst, transitions, likelihoods, beams) is not None
    assert decode(too_long.fst, transitions, likelihoods, beams) is None
