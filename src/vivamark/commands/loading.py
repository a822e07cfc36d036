"""Opens the model and the table that a command was given."""

from argparse import Namespace
from pathlib import Path

from vivamark.assessor import Assessor
from vivamark.corpus.records import Response
from vivamark.corpus.responses import read_responses
from vivamark.errors import InputError
from vivamark.installation import move_to_kaldi_environment
from vivamark.model.folder import ModelFolder, Part


def open_assessor(options: Namespace, recordings: int) -> Assessor:
    """Cores go to whole recordings first, which scales better than threads within one."""
    if recordings and ModelFolder(options.model).holds(Part.RECOGNISER):
        move_to_kaldi_environment(options.arguments)
    grammar = getattr(options, "grammar", None)
    return Assessor(options.model, grammar, threads=options.cores, workers=recordings)


def read_rows(table: Path, audio: Path | None, with_text: bool = True) -> list[Response]:
    """The table's responses, with their recordings if `audio` is given."""
    if audio and not audio.is_dir():
        raise InputError(f"--audio {audio} is not a folder.")
    responses = read_responses(table, audio)
    if with_text and not audio and responses and responses[0].recognised is None:
        raise InputError(
            f"{table} has no RecResult column with the words that were said. Add one, or name "
            "recordings in a Wavfile column and give their folder with --audio."
        )
    return responses
