import numpy as np
import pytest
from scipy.io import wavfile

from vivamark.asr.training.data.data_directory import read_data_directory
from vivamark.asr.training.data.features import FeatureStore, extract_features
from vivamark.asr.training.data.selection import list_recorded
from vivamark.asr.training.data.utterances import read_utterances
from vivamark.asr.training.whisper_export import build_front_end
from vivamark.base.phonetics.espeak import SAMPLE_RATE, speak
from vivamark.errors import InputError

FILES = {
    "wav.scp": "meeting my meeting.wav\n",
    "text": "a-1 GOOD <unk> MORNING\r\n\r\nb-1 Hello, [noise] all.\r\n",
    "utt2spk": "a-1 a\nb-1 b\n",
    "segments": "a-1 meeting 0.0 1.0\nb-1 meeting 400.0 401.5\n",
}


def read(folder, **changes):
    for name, text in (FILES | changes).items():
        (folder / name).write_text(text)
    (folder / "my meeting.wav").touch()
    read_data_directory([folder / name for name in FILES], folder / "utterances")
    return read_utterances(folder / "utterances")


def test_segments_of_a_long_meeting_get_their_words_and_their_frames(tmp_path):
    listed = read(tmp_path)
    assert [u.text for u in listed] == ["good morning", "hello all"]
    assert listed[0].speaker != listed[1].speaker

    speech = speak("good morning to you all, and welcome")
    meeting = np.concatenate([speech, np.zeros(400 * SAMPLE_RATE - len(speech)), speech])
    wavfile.write(tmp_path / "my meeting.wav", SAMPLE_RATE, (meeting * 32767).astype(np.int16))
    (tmp_path / "responses.tsv").write_text("Id\tPrompt\n")
    list_recorded(tmp_path / "responses.tsv", tmp_path / "all", [tmp_path / "utterances"])
    build_front_end(tmp_path / "front_end", "mfcc")
    extract_features(tmp_path / "all", tmp_path / "front_end", tmp_path / "features", "0", 1, 1)
    store = FeatureStore([tmp_path / "features"])
    assert [store.length(key) for key in store] == pytest.approx([100, 150], abs=2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"wav.scp": "meeting touch ran |\n"}, r"wav.scp, row 1: .* commands are not run"),
        ({"utt2spk": "a-1 a\n"}, r"text, row 3: b-1 lacks"),
        ({"segments": "a-1 meeting 0 x\n"}, r"text, row 1: a-1 lacks"),
        ({"utt2spk": "a-1 a\na-1 b\n"}, r"utt2spk, rows 1 and 2"),
    ],
)
def test_a_faulty_directory_is_named_with_row_and_cause(changes, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, **changes)
