"""Sounds that are not speech, from which the networks learn to hear no words."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.signal import butter, lfilter

from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.made import write_made
from vivamark.asr.training.data.utterances import Utterance

Chance = np.random.Generator
_SOURCES = 12  # stand in for speakers, so that some are held out


def hiss(length: int, chance: Chance) -> np.ndarray:
    """Steady noise of unit power, from white to rumbling."""
    noise = lfilter([1], [1, -chance.uniform(0, 0.98)], chance.normal(size=length))
    return noise / noise.std()


def breath(chance: Chance) -> np.ndarray:
    """Noise through a few broad resonances, which swells and fades."""
    length = _length(0.3, 1.4, chance)
    resonances = (_band(chance.normal(size=length), chance.uniform(300, 3500), 1.4) for _ in "123")
    sound = sum(chance.uniform(0.2, 1) * each for each in resonances)
    return sound * np.sin(np.pi * np.linspace(0, 1, length) ** chance.uniform(0.5, 1.5)) ** 2


def click(chance: Chance) -> np.ndarray:
    """A key, a tap or a knock."""
    length = _length(0.03, 0.15, chance)
    decay = np.exp(-np.arange(length) / RATE / chance.uniform(0.002, 0.03))
    return _band(chance.normal(size=length) * decay, chance.uniform(150, 3500), 2.2)


def beep(chance: Chance) -> np.ndarray:
    """One to three notes, with or without overtones."""
    time = np.arange(_length(0.08, 0.9, chance)) / RATE
    pitches = np.exp(chance.uniform(np.log(100), np.log(2500), chance.choice([1, 1, 2, 3])))
    overtones = range(1, chance.choice([2, 2, 4]))
    sound = sum(np.sin(2 * np.pi * n * pitch * time) / n for pitch in pitches for n in overtones)
    return sound * np.exp(-time * chance.choice([0, 0, 5]))


def burst(chance: Chance) -> np.ndarray:
    """Rustling, or a noise that is switched on and off."""
    return hiss(_length(0.1, 0.7, chance), chance)


SOUNDS: tuple[Callable[[Chance], np.ndarray], ...] = (breath, breath, click, beep, burst)


def non_speech(length: int, chance: Chance) -> np.ndarray:
    """One kind of sound again and again, with a peak of one."""
    make = SOUNDS[chance.integers(len(SOUNDS))]
    samples, place = np.zeros(length), int(chance.integers(length // 4 + 1))
    while place < length:
        sound = make(chance)[: length - place]
        samples[place : place + len(sound)] = chance.uniform(0.3, 1) * sound / _peak(sound)
        place += len(sound) + _length(0.02, 0.25 if make is click else 0.9, chance)
    return samples / _peak(samples)


def make_noises(folder: Path, total: int, seed: int) -> None:
    def noises() -> Iterator[tuple[Utterance, np.ndarray]]:
        chance = np.random.default_rng(seed)
        for number in range(total):
            length = _length(0.8, 4.5, chance)
            room = hiss(length, chance) * 10 ** chance.uniform(-4.5, -1.5)
            source = Utterance("", f"noise/{number % _SOURCES}", origin="noise")
            yield source, 0.3 * (non_speech(length, chance) + room)

    write_made(folder, noises())


def _length(shortest: float, longest: float, chance: Chance) -> int:
    return round(chance.uniform(shortest, longest) * RATE)


def _band(samples: np.ndarray, centre: float, ratio: float) -> np.ndarray:
    return lfilter(*butter(1, [centre / ratio, centre * ratio], "bandpass", fs=RATE), samples)


def _peak(samples: np.ndarray) -> float:
    return float(np.abs(samples).max()) + 1e-9
