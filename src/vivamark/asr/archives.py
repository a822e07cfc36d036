"""Kaldi's archives and objects, to and from Python."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from _kalpy.gmm import AmDiagGmm
from _kalpy.hmm import TransitionModel
from _kalpy.matrix import FloatMatrix
from _kalpy.util import (
    BaseFloatMatrixWriter,
    Input,
    SequentialBaseFloatMatrixReader,
    SequentialInt32VectorReader,
)

from vivamark.asr.kaldi import KaldiError


def to_kaldi(array: np.ndarray) -> FloatMatrix:
    matrix = FloatMatrix()
    matrix.from_numpy(np.ascontiguousarray(array, dtype=np.float32))
    return matrix


def entries(reader: Any, specifier: str) -> Iterator[tuple[str, Any]]:
    """Keys and values through one of Kaldi's sequential readers. A value lasts until the next."""
    table = reader(specifier)
    while not table.Done():
        yield table.Key(), table.Value()
        table.Next()
    table.Close()


@contextmanager
def writing(writer: Any, specifier: str) -> Iterator[Any]:
    """One of Kaldi's table writers, with the check that all of it reached the disk."""
    table = writer(specifier)
    yield table
    if not table.Close():
        raise KaldiError(f"Could not finish writing {specifier}. Is the disk full?")


def read_matrices(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    for key, matrix in entries(SequentialBaseFloatMatrixReader, f"ark:{path}"):
        yield key, matrix.numpy().copy()


def write_matrices(path: Path, matrices: Iterable[tuple[str, np.ndarray]]) -> list[str]:
    """Returns the keys, in the order written."""
    keys = []
    with writing(BaseFloatMatrixWriter, f"ark:{path}") as table:
        for key, matrix in matrices:
            table.Write(key, to_kaldi(matrix))
            keys.append(key)
    return keys


def read_alignments(paths: Iterable[Path]) -> dict[str, np.ndarray]:
    """The transition id of each frame, by utterance."""
    return {
        key: np.array(alignment, dtype=np.int32)
        for path in paths
        for key, alignment in entries(SequentialInt32VectorReader, f"ark:{path}")
    }


def read_model(path: Path) -> tuple[TransitionModel, AmDiagGmm]:
    source = Input()
    source.Open(str(path), True)
    transitions, mixtures = TransitionModel(), AmDiagGmm()
    transitions.Read(source.Stream(), True)
    mixtures.Read(source.Stream(), True)
    source.Close()
    return transitions, mixtures
