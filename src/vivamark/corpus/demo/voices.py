"""Synthetic speakers, each with a voice, a pace, a microphone and a noisy room."""

import io
import wave
from dataclasses import dataclass
from random import Random

import numpy as np

from vivamark.base.phonetics.espeak import SAMPLE_RATE, speak
from vivamark.corpus.audio import read_audio

# eSpeak NG's variants. No two sets share one.
_VARIANTS = {
    "train": {
        "f": "f1 f2 f5 Alicia Annie anika aunty linda steph steph2 steph3 grandma",
        "m": "m1 m2 m5 m6 m7 m8 Andy Denis Gene Hugo Lee Mario Mike adam antonio boris david ed "
        "edward iven john klatt max michel norbert paul quincy rob",
    },
    "st2": {"f": "f3 Andrea", "m": "m3 Alex Diogo Jacky benjamin gustave miguel travis"},
    "st3": {"f": "f4 belinda", "m": "m4 Henrique Michael Nguyen caleb pedro robert victor"},
}
_ACCENTS = ("en-us", "en-us", "en", "en-gb-x-rp", "en-gb-scotland", "en-029", "en-us-nyc")


@dataclass(frozen=True)
class Speaker:
    variant: str
    gender: str
    accent: str
    words_per_minute: int
    pitch: int
    rate: int
    snr_db: float

    def record(self, words: str, german: bool, random: Random) -> bytes:
        """A WAV file of the words, between pauses and under noise."""
        seed = random.getrandbits(31)
        voice = f"{'de' if german else self.accent}+{self.variant}"
        pace = round(self.words_per_minute * random.uniform(0.9, 1.1))
        spoken = speak(words, voice, pace, self.pitch + random.randint(-5, 5), seed)
        speech = read_audio(_wav(spoken, SAMPLE_RATE), self.rate) if words else np.zeros(self.rate)
        level = random.uniform(0.03, 0.1)
        speech = speech * level / max(float(speech.std()), 1e-6)
        speech = np.pad(speech, [round(random.uniform(0.1, 0.3) * self.rate) for _ in range(2)])
        noise = _noise(len(speech), random.uniform(0, 0.7), np.random.default_rng(seed))
        snr_db = self.snr_db + random.uniform(-3, 3)
        return _wav(speech + noise * level * 10 ** (-snr_db / 20), self.rate)


def speakers(set_name: str, count: int, random: Random) -> list[Speaker]:
    """Once a set's variants are used up they come again, with another accent and pitch."""
    variants = [
        (variant, gender)
        for gender, names in _VARIANTS[set_name].items()
        for variant in names.split()
    ]
    random.shuffle(variants)
    return [
        Speaker(
            *variants[index % len(variants)],
            accent=random.choice(_ACCENTS),
            words_per_minute=random.randint(135, 195),
            pitch=random.randint(30, 70),
            rate=random.choice([8000, 16000, 16000]),
            snr_db=random.uniform(8, 28),
        )
        for index in range(count)
    ]


def _noise(length: int, slope: float, generator: np.random.Generator) -> np.ndarray:
    """Noise of unit power whose amplitude falls as frequency ** -slope; 0 is white, 0.5 pink."""
    size = 1 << length.bit_length()
    spectrum = np.fft.rfft(generator.standard_normal(size))
    noise = np.fft.irfft(spectrum * (np.fft.rfftfreq(size) + 0.005) ** -slope)[:length]
    return noise / noise.std()


def _wav(samples: np.ndarray, rate: int) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return content.getvalue()
