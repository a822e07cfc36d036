"""Transcribing and grading beside faster-whisper: from the audio file, with the models loaded."""

from functools import partial
from pathlib import Path

from benchmarks.peer import PEER, FasterWhisper
from benchmarks.recordings import read_aloud_test, sample, voices
from benchmarks.timing import Timing, seconds
from vivamark import Assessor
from vivamark.base.machine import available_cores

RECORDINGS = 30


def measure(data: Path | None, model: Path) -> list[Timing]:
    """`transcribe-one` gives one recording all the cores; the others give each core its own."""
    if not (data and (model / "asr").is_dir()):
        return []
    cores, timings = available_cores(), []
    *answers, warm_up = sample(read_aloud_test(data), RECORDINGS + 1)
    varied = sample(voices(data), RECORDINGS)
    runs = {
        cores: {"transcribe": answers, "transcribe-voices": varied},
        1: {"transcribe-one": answers},
    }
    for workers, works in runs.items():
        ours = Assessor(model, data / "read_aloud/referenceGrammar.xml", workers=workers)
        peer = FasterWhisper(cores // workers, workers)
        list(ours.grade_all([warm_up]))
        peer([warm_up.recording])
        for name, responses in works.items():
            files = [response.recording for response in responses]
            source = "read_aloud" if responses is answers else "voices"
            note = f"{len(files)} recordings of {source}, {workers} at a time on {cores} cores"
            peer_s = seconds(partial(peer, files))
            ours_s = seconds(partial(list, ours.transcribe_all(files)))
            timings.append(Timing(name, PEER, ours_s, peer_s, note))
            if name == "transcribe":  # the peer's comparing of strings would take no time
                ours_s = seconds(partial(list, ours.grade_all(responses)))
                timings.append(Timing("grade-recording", PEER, ours_s, peer_s, note))
    return timings
