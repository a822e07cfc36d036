"""`vivamark transcribe`: the n-best table of some recordings."""

from argparse import Namespace
from collections.abc import Iterator

from vivamark.commands.loading import open_assessor
from vivamark.commands.output import with_progress, write_rows
from vivamark.commands.recordings import find_recordings
from vivamark.commands.status import Failures, Status
from vivamark.corpus.nbest import COLUMNS, nbest_rows
from vivamark.errors import InputError


def run(options: Namespace) -> Status:
    recordings = find_recordings(options.audio)
    assessor = open_assessor(options, len(recordings))
    # The table has no place for a cause, so every failure is listed.
    failures = Failures(shown=len(recordings))

    def rows() -> Iterator[dict[str, object]]:
        heard = assessor.transcribe_all(recordings.values(), options.nbest)
        shown = with_progress(heard, len(recordings), "recordings")
        for id, hypotheses in zip(recordings, shown, strict=True):
            if isinstance(hypotheses, InputError):
                failures.add(id, str(hypotheses))
            else:
                yield from nbest_rows({id: hypotheses})

    write_rows(options, COLUMNS, rows(), recordings.values())
    return failures.conclude(len(recordings), "transcribed")
