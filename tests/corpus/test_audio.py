import av
import numpy as np
import pytest

from vivamark.corpus.audio import MAX_SECONDS, read_audio
from vivamark.errors import InputError


def tone(rate, seconds=1.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


def save(path, channels, rate=16000, codec="pcm_s16le", container="wav", options=None):
    layout = "mono" if len(channels) == 1 else "stereo"
    with path.open("wb") as file, av.open(file, "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
        frame.sample_rate = rate
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def assert_is_the_tone(samples, amplitude=0.5):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(16000, abs=1200)
    middle = samples[4000:12000]
    assert 2 * np.abs(np.fft.rfft(middle)).argmax() == 440
    assert middle.std() * 2**0.5 == pytest.approx(amplitude, rel=0.1)


@pytest.mark.parametrize(
    ("rate", "codec", "container"),
    [
        (8000, "pcm_s16le", "wav"),
        (8000, "pcm_mulaw", "wav"),
        (16000, "pcm_u8", "wav"),
        (44100, "pcm_s24le", "wav"),
        (48000, "pcm_f32le", "wav"),
        (44100, "flac", "flac"),
        (44100, "libmp3lame", "mp3"),
        (48000, "libopus", "ogg"),
        (48000, "libopus", "webm"),
        (44100, "aac", "ipod"),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, rate, codec, container):
    path = save(tmp_path / "a.WAV", [tone(rate)], rate, codec, container)
    assert_is_the_tone(read_audio(path))
    assert np.array_equal(read_audio(path), read_audio(path.read_bytes()))


@pytest.mark.parametrize("side", [1, -1])
def test_hears_a_voice_on_one_channel(tmp_path, side):
    path = save(tmp_path / "a.wav", [tone(16000), np.zeros(16000)][::side])
    assert_is_the_tone(read_audio(path), amplitude=0.25)


@pytest.mark.parametrize("name", ['Zoë\'s "take" 1.wav', "touch ran |", "concat:a.wav", "%d.wav"])
def test_a_name_is_only_a_name(tmp_path, name):
    assert_is_the_tone(read_audio(save(tmp_path / name, [tone(16000)])))


def test_an_empty_or_very_short_recording_is_read(tmp_path):
    clip = save(tmp_path / "a.wav", [tone(16000, 0.02)])
    assert len(read_audio(clip)) == 320
    assert len(read_audio(b"")) == 0
    assert len(read_audio(clip.read_bytes()[:-640])) == 0


def test_names_what_is_wrong(tmp_path):
    good = save(tmp_path / "good.wav", [tone(16000)])
    faults = {
        b"not a recording": "damaged",
        good.read_bytes()[:20]: "damaged",
        f"ffconcat version 1.0\nfile {good.name}\n".encode(): "not audio",
        save(tmp_path / "nan.wav", [np.full(99, np.nan)], codec="pcm_f32le"): "not numbers",
        save(tmp_path / "long.wav", [np.zeros(1000 * MAX_SECONDS + 999)], 1000): "longer than",
        tmp_path / "absent.wav": "absent.wav.*No such file",
    }
    for source, message in faults.items():
        with pytest.raises(InputError, match=message):
            read_audio(source)


def test_a_title_that_is_not_utf8_does_not_matter(tmp_path):
    content = save(tmp_path / "a.wav", [tone(16000)]).read_bytes()
    assert b"Lavf" in content
    assert_is_the_tone(read_audio(content.replace(b"Lavf", "Zoë!".encode("latin-1"))))


def test_an_inverted_channel_does_not_cancel_the_other(tmp_path):
    assert_is_the_tone(read_audio(save(tmp_path / "a.wav", [tone(16000), -tone(16000)])))


@pytest.mark.parametrize("seed", range(5))
def test_junk_between_the_frames_of_an_mp3_is_passed_over(tmp_path, seed):
    path = save(tmp_path / "a.mp3", [tone(44100)], 44100, "libmp3lame", "mp3")
    with av.open(path) as file:
        place = [packet.pos for packet in file.demux() if packet.size][33 + seed]
    content, junk = path.read_bytes(), np.random.default_rng(seed).bytes(3 + 20 * seed)
    assert_is_the_tone(read_audio(content[:place] + junk + content[place:]))


@pytest.mark.parametrize(
    ("container", "options"),
    [("adts", {}), ("mp4", {"movflags": "frag_keyframe+empty_moov", "frag_duration": "200000"})],
)
@pytest.mark.parametrize("lost", [1, 40, 150])
def test_a_stream_without_its_last_bytes_is_read(tmp_path, container, options, lost):
    content = save(tmp_path / "a", [tone(44100)], 44100, "aac", container, options).read_bytes()
    end = content.rfind(b"mfra") - 4 if container == "mp4" else len(content)
    assert_is_the_tone(read_audio(content[: end - lost]))


def test_an_mp3_may_change_its_rate_and_channels(tmp_path):
    first = save(tmp_path / "a", [tone(44100)], 44100, "libmp3lame", "mp3").read_bytes()
    second = save(tmp_path / "b", [tone(22050)] * 2, 22050, "libmp3lame", "mp3").read_bytes()
    samples = read_audio(first + second)
    assert len(samples) == pytest.approx(32000, abs=3500)
    assert_is_the_tone(samples[:16000])
    assert_is_the_tone(samples[-16000:])


@pytest.mark.parametrize(("codec", "container"), [("aac", "mp4"), ("flac", "matroska")])
def test_the_default_track_is_used(tmp_path, codec, container):
    with av.open(tmp_path / "a", "w", format=container) as output:
        tracks = [output.add_stream(codec, rate=16000, layout="mono") for _ in range(2)]
        tracks[1].disposition = av.stream.Disposition.default
        hiss = np.random.default_rng(0).normal(scale=0.1, size=16000)
        for track, samples in zip(tracks, (hiss, tone(16000)), strict=True):
            frame = av.AudioFrame.from_ndarray(np.array([samples], np.float32), "fltp", "mono")
            frame.sample_rate, frame.pts = 16000, 0
            output.mux([*track.encode(frame), *track.encode(None)])
    assert_is_the_tone(read_audio(tmp_path / "a"))
