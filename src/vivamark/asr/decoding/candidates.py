"""Gathers the transcripts worth ranking for a recording, with and without its prompt."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np
from _kalpy.lat import CompactLattice
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from vivamark.asr.decoding.alignment import Alignment, SentenceAligner
from vivamark.asr.decoding.ctc import ctc_costs
from vivamark.asr.decoding.evidence import Candidate
from vivamark.asr.decoding.likelihoods import FrameScores
from vivamark.asr.decoding.rescoring import Rescorer
from vivamark.asr.decoding.search import Beams, best_paths
from vivamark.asr.decoding.token_tree import DecoderModel
from vivamark.asr.decoding.word_times import AlignedWord
from vivamark.asr.frontend.front_end import Speech
from vivamark.asr.lang.graph import OpenGraph
from vivamark.base.learner_errors import Edit, Sentence, describe_slip, heard_edits, one_word_edits

_HEARD_USED, _HEARD_KEPT = 20, 3
_SHORTLIST = 30
# Costs at which the rescorer stops reading a text. With a prompt, a far rival is still evidence.
_HOPELESS_OPEN, _HOPELESS_PROMPTED = 6.0, 11.0
_CORRECT_KEPT = 3
# Any small word fits a breath, and all of them there would leave no room for another error.
_ERRORS_KEPT, _ERRORS_ALIKE = 10, 2


@dataclass(frozen=True)
class SearchModels:
    """What the searches of all recordings share."""

    graph: OpenGraph
    aligner: SentenceAligner
    decoder: DecoderModel | None
    beams: Beams

    @classmethod
    def load(
        cls,
        gmm: Path,
        graph: Path,
        rescorer: Path | None,
        beams: Beams,
        frames_a_second: int,
        threads: int | None,
    ) -> "SearchModels":
        open_graph = OpenGraph(graph)
        aligner = SentenceAligner(gmm, open_graph.pronunciations, beams, frames_a_second)
        return cls(
            open_graph, aligner, DecoderModel(rescorer, threads) if rescorer else None, beams
        )


class CandidateSearch:
    """For one recording, from its lattice in the open graph."""

    def __init__(
        self, models: SearchModels, speech: Speech, scores: FrameScores, lattice: CompactLattice
    ) -> None:
        self._models, self._speech, self._scores, self._lattice = models, speech, scores, lattice
        self._aligner = models.aligner
        self._rescorer = Rescorer(models.decoder, speech) if models.decoder else None
        self._heard = self._best_sentences(_HEARD_USED)

    def open(self, count: int) -> list[Candidate]:
        """The lattice's best sentences, the decoder's proposal, and mixtures of the two."""
        heard = self._heard if count <= _HEARD_USED else self._best_sentences(count)
        return self._scored(self._open_alignments(heard[:count], count), _HOPELESS_OPEN)

    def prompted(self, responses: Sequence[str]) -> list[Candidate]:
        """The responses that fit best, their likeliest errors, and what was heard without them."""
        states = self._scores.states
        found = self._open_alignments(self._heard[:_HEARD_KEPT], _HEARD_KEPT)
        shortlist = self._shortlist(responses)
        # With no word heard, the prompt must not put one there.
        if self._heard[0] and self._proposal:
            correct = self._aligner.among(shortlist, states, _CORRECT_KEPT)
            for fittest in islice(correct, 1):
                heard = heard_edits(fittest, [self._proposal, *self._heard])
                edits = chain(one_word_edits(fittest), heard)
                found |= self._aligner.around(fittest, edits, states, _ERRORS_KEPT, _ERRORS_ALIKE)
            found |= correct
        listed = {each for each in found if " ".join(each) in responses}
        candidates = dict(zip(found, self._scored(found, _HOPELESS_PROMPTED, listed), strict=True))
        by_sound = {found[each].phones: each for each in sorted(listed)}
        for sentence in sorted(found.keys() - listed):
            if same := by_sound.get(found[sentence].phones):
                # "for" heard as "four" is no error of the learner's, and speaks for the response.
                neural = min(candidates[same].neural, candidates.pop(sentence).neural)
                candidates[same] = replace(candidates[same], neural=neural)
        nearby = [*sorted(listed), *shortlist]
        return [
            _compared(candidate, sentence, nearby) for sentence, candidate in candidates.items()
        ]

    @cached_property
    def _proposal(self) -> Sentence:
        """The decoder's transcript, with the lattice's best paths as its drafts."""
        draft = self._heard[0]
        if self._rescorer is None:
            return draft
        parts = [self._heard]
        if len(self._speech.edges) > 2:
            aligned = self._aligner.among([draft], self._scores.states, 1)
            parts = [[_text(w)] for w in self._by_window(aligned[draft].words if aligned else [])]
        return tuple(chain(*(self._rescorer.propose(*part) for part in enumerate(parts))))

    def _best_sentences(self, count: int) -> list[Sentence]:
        paths = islice(best_paths(self._lattice, self._models.beams.acoustic_scale), count)
        return [tuple(self._models.graph.words[number] for number in path.words) for path in paths]

    def _open_alignments(self, heard: Sequence[Sentence], count: int) -> dict[Sentence, Alignment]:
        proposal, found = self._proposal, dict[Sentence, Alignment]()
        language = self._models.graph.language_cost
        own = language(proposal)
        mixed, whole = (
            [e._replace(cost=language(e.applied_to(proposal)) - own) for e in set(edits)]
            for edits in (heard_edits(proposal, heard), (Edit(0, len(proposal), s) for s in heard))
        )
        # In a voice that the network finds strange, its own sentences crowd out the proposal.
        for edits in (whole + mixed, mixed, []):
            found |= self._aligner.around(proposal, edits, self._scores.states, count)
            if proposal in found:
                break
        return found

    def _shortlist(self, responses: Sequence[str]) -> list[Sentence]:
        if len(responses) > _SHORTLIST:
            queries = {" ".join(self._proposal), " ".join(self._heard[0])}
            alike = process.cdist(list(queries), responses, scorer=fuzz.ratio).max(axis=0)
            responses = [responses[n] for n in np.argsort(-alike, kind="stable")[:_SHORTLIST]]
        return [tuple(response.split()) for response in responses]

    def _scored(
        self, found: Mapping[Sentence, Alignment], hopeless: float, exact: Container[Sentence] = ()
    ) -> list[Candidate]:
        neural, ctc = np.zeros((2, len(found)))
        windows = zip(*(self._by_window(each.words) for each in found.values()), strict=True)
        wanted = [np.inf if sentence in exact else hopeless for sentence in found]
        for window, parts in enumerate(windows):
            if self._rescorer:
                neural += self._rescorer.costs(window, list(map(_text, parts)), wanted)
            if self._scores.phones is not None:
                start, end = self._speech.edges[window : window + 2]
                phones = [[phone for word in part for phone in word.phones] for part in parts]
                ctc += ctc_costs(self._scores.phones[start:end], phones)
        offset = self._speech.start
        return [
            Candidate(
                text=" ".join(sentence),
                times=[(offset + word.start, offset + word.end) for word in aligned.words],
                acoustic=aligned.acoustic_cost,
                language=self._models.graph.language_cost(sentence),
                neural=float(neural[row]),
                ctc=float(ctc[row]),
                misfit=aligned.misfit,
                unknown=sum(not self._models.graph.knows(word) for word in sentence),
                proposed=sentence == self._proposal,
            )
            for row, (sentence, aligned) in enumerate(found.items())
        ]

    def _by_window(self, words: Sequence[AlignedWord]) -> Iterator[list[AlignedWord]]:
        rate = self._aligner.frames_a_second
        for start, end in pairwise(self._speech.edges):
            yield [word for word in words if start <= (word.start + word.end) / 2 * rate < end]


def _text(words: Sequence[AlignedWord]) -> Sentence:
    return tuple(word.text for word in words)


def _compared(candidate: Candidate, sentence: Sentence, responses: Sequence[Sentence]) -> Candidate:
    nearest = min(responses, key=lambda response: Levenshtein.distance(sentence, response))
    errors = Levenshtein.distance(sentence, nearest)
    slip, likeness = describe_slip(nearest, sentence) if errors == 1 else ("", 0)
    return replace(candidate, errors=errors, slip=slip, likeness=likeness)
