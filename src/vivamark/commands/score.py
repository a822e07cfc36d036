"""`vivamark score`: Dfull and its counts for any system's decisions."""

from argparse import Namespace

from vivamark.commands.output import write_rows
from vivamark.commands.status import Status, say
from vivamark.evaluation.scoring import score_submission


def run(options: Namespace) -> Status:
    row = score_submission(options.decisions, options.labels or options.decisions)
    write_rows(options, list(row), [row], [options.decisions, options.labels])
    if row["not_judged"]:
        say(f"{row['not_judged']} responses were not judged, and count as rejected.")
    return Status.DONE
