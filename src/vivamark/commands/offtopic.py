"""`vivamark offtopic`: how likely each response is to answer some other question."""

from argparse import Namespace
from collections.abc import Iterable, Iterator

from vivamark.assessor import Assessor
from vivamark.commands.loading import open_assessor, read_rows
from vivamark.commands.output import with_progress, write_rows
from vivamark.commands.status import Failures, Status
from vivamark.corpus.records import Response
from vivamark.errors import InputError


def run(options: Namespace) -> Status:
    responses = read_rows(options.table, options.audio)
    assessor = open_assessor(options, len(responses) if options.audio else 0)
    failures = Failures()
    if options.audio:
        columns = ["Id", "OffTopic", "Hypothesis", "Reason"]
        rows = _from_recordings(assessor, responses, failures)
    else:
        columns = ["Id", "OffTopic"]
        scores = assessor.off_topic_all((each.prompt, each.recognised or "") for each in responses)
        rows = (
            {"Id": each.id, "OffTopic": score}
            for each, score in zip(responses, scores, strict=True)
        )
    inputs = [options.table, options.grammar, *(each.recording for each in responses)]
    write_rows(options, columns, with_progress(rows, len(responses), "responses"), inputs)
    return failures.conclude(len(responses), "scored")


def _from_recordings(
    assessor: Assessor, responses: Iterable[Response], failures: Failures
) -> Iterator[dict[str, object]]:
    heard = assessor.transcribe_all(each.recording for each in responses if each.recording)
    for response, hypotheses in zip(responses, heard, strict=True):
        if isinstance(hypotheses, InputError):
            failures.add(response.id, str(hypotheses))
            yield {"Id": response.id, "Reason": str(hypotheses)}
        else:
            text = hypotheses[0].text
            score = assessor.off_topic(response.prompt, text)
            yield {"Id": response.id, "OffTopic": score, "Hypothesis": text}
