"""eSpeak NG through ctypes: letter-to-sound for the lexicon, and the voices of the demo."""

import ctypes
import threading
from functools import cache

import espeakng_loader
import numpy as np

from vivamark.errors import VivamarkError

SAMPLE_RATE = 22050

# Constants of speak_lib.h.
_SYNCHRONOUS, _DONT_EXIT = 2, 0x8000
_UTF8, _IPA, _CHARACTER = 1, 2, 1
_RATE, _PITCH = 1, 3

_LOCK = threading.Lock()  # the library keeps its voice and its buffers in globals
_spoken: list[bytes] = []


def phonemes(word: str) -> str:
    """The American English pronunciation in IPA, with stress marks."""
    text = ctypes.c_char_p(word.encode())
    clauses = []
    with _LOCK:
        library = _with_voice("en-us")
        while text.value:  # each call moves the pointer on by one clause
            clauses.append(library.espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA) or b"")
    return b" ".join(clauses).decode().strip()


def speak(
    text: str, voice: str = "en-us", words_per_minute: int = 160, pitch: int = 50, seed: int = 0
) -> np.ndarray:
    """Float32 samples at `SAMPLE_RATE`. A voice is a language and a variant, as in `en-us+f2`."""
    encoded = text.encode()
    with _LOCK:
        library = _with_voice(voice)
        library.espeak_ng_SetRandSeed(ctypes.c_long(seed))
        library.espeak_SetParameter(_RATE, words_per_minute, 0)
        library.espeak_SetParameter(_PITCH, pitch, 0)
        _spoken.clear()
        size = ctypes.c_size_t(len(encoded) + 1)
        if status := library.espeak_Synth(encoded, size, 0, _CHARACTER, 0, _UTF8, None, None):
            raise VivamarkError(f"eSpeak NG could not speak {text!r} (status {status}).")
        return np.frombuffer(b"".join(_spoken), np.int16).astype(np.float32) / 32768


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
def _collect(samples: int | None, count: int, events: int) -> int:
    if samples:
        _spoken.append(ctypes.string_at(samples, 2 * count))
    return 0


def _with_voice(voice: str) -> ctypes.CDLL:
    library = _library()
    if library.espeak_SetVoiceByName(voice.encode()):
        raise VivamarkError(f"eSpeak NG has no voice {voice!r}.")
    return library


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    data = espeakng_loader.get_data_path()
    if library.espeak_Initialize(_SYNCHRONOUS, 0, data.encode(), _DONT_EXIT) != SAMPLE_RATE:
        raise VivamarkError(
            f"eSpeak NG cannot read its data in {data}. It needs a path of under 160 characters: "
            "install vivamark in a folder with a shorter one."
        )
    library.espeak_SetSynthCallback(_collect)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library
