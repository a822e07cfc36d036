import base64

import numpy as np
import pytest

from vivamark.corpus.audio import read_audio
from vivamark.report.clips import MAX_SECONDS, RATE, make_clip, sample_clips


def test_a_long_recording_is_cut_and_keeps_its_pitch(tmp_path, write_tone):
    clip = make_clip(write_tone(tmp_path / "long.wav", seconds=20))
    samples = read_audio(base64.b64decode(clip.address.partition(",")[2]))
    assert len(samples) / RATE == pytest.approx(MAX_SECONDS, abs=0.2)
    assert np.abs(np.fft.rfft(samples[RATE : 2 * RATE])).argmax() == 440
    assert len(clip.address) < 90_000
    assert "first 15 seconds" in clip.note


@pytest.mark.parametrize(("content", "note"), [(b"", "empty"), (b"not audio", "damaged")])
def test_a_recording_that_cannot_be_played_gets_a_note(tmp_path, content, note):
    (tmp_path / "a.wav").write_bytes(content)
    clip = make_clip(tmp_path / "a.wav")
    assert not clip.address
    assert note in clip.note


def test_the_sample_takes_each_outcome_in_turn(tmp_path, write_tone):
    outcomes = {"a": "FR", "b": "FR", "c": "FR", "d": "GFA", "e": "PFA"}
    mistakes = [{"Id": id, "outcome": kind, "Score": "0.5"} for id, kind in outcomes.items()]
    recordings = dict.fromkeys(outcomes, write_tone(tmp_path / "a.wav", seconds=0.02))
    assert list(sample_clips(mistakes, recordings, 4)) == ["a", "d", "e", "b"]
