"""`vivamark setup`: build the Kaldi environment, and print the path of its Python."""

from argparse import Namespace

from vivamark.commands.status import Status
from vivamark.installation import set_up_kaldi_environment


def run(options: Namespace) -> Status:
    print(set_up_kaldi_environment("cuda" if options.cuda else None))
    return Status.DONE
