"""The command line's arguments. Nothing heavy is imported, so `--help` answers at once."""

import os
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
    _ActionsContainer,
)
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from vivamark.service.settings import Settings

_STATUSES = """\
exit status:
  0  done
  1  done, but some rows got no result, `check` found problems, or the workflow failed
  2  an argument or input file cannot be used
  3  the model folder cannot be used
  4  Kaldi is needed: run `vivamark setup`"""


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    own, passed_on = list(arguments), []
    if own[:1] == ["run"] and "--" in own:
        own, passed_on = own[: own.index("--")], own[own.index("--") + 1 :]
    return build_parser().parse_args(own, Namespace(arguments=arguments, passed_on=passed_on))


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="vivamark",
        description="Marks the spoken answers of language learners.",
        epilog=f"`vivamark COMMAND --help` has a command's options and examples.\n\n{_STATUSES}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=metadata.version("vivamark"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for declare in (_grade, _offtopic, _transcribe, _check, _score, _run, _serve, _setup):
        summary, *examples = (line.strip() for line in (declare.__doc__ or "").strip().split("\n"))
        command = commands.add_parser(
            declare.__name__.lstrip("_"),
            help=summary,
            description=summary,
            epilog="examples:" + "\n  ".join(examples) + f"\n\n{_STATUSES}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        declare(command)
    return parser


def _grade(parser: ArgumentParser) -> None:
    """Accept or reject each response, and say why.

    vivamark grade answers.csv --model results/model
    vivamark grade answers.csv --model results/model --audio recordings --refer 10%
    vivamark grade recordings --model results/model --grammar mine.csv --prompt "Say hello"
    """
    parser.add_argument(
        "table",
        metavar="TABLE",
        type=Path,
        help="a table with Id, Prompt, and RecResult or Wavfile; or a folder of recordings",
    )
    _model(parser)
    _grammar(parser)
    source = parser.add_mutually_exclusive_group()
    _audio(source)
    source.add_argument(
        "--nbest", metavar="FILE", type=Path, help="judge this n-best table (Id, Rank, Text)"
    )
    source.add_argument(
        "--typed",
        action="store_true",
        help="the texts are the learners' own, not a recogniser's: every word counts",
    )
    parser.add_argument(
        "--prompt",
        metavar="TEXT",
        help="the prompt that a folder of recordings answers (default: the one that each "
        "recording's folder is named after)",
    )
    parser.add_argument(
        "--refer",
        metavar="SHARE",
        type=_share,
        help="add a Refer column that marks the closest calls for a person: 10%% or 0.1",
    )
    _output(parser, "submission")


def _offtopic(parser: ArgumentParser) -> None:
    """Give the probability that each response is off topic, for any prompt.

    vivamark offtopic answers.csv --model results/model
    """
    parser.add_argument(
        "table",
        metavar="TABLE",
        type=Path,
        help="a table with Id, Prompt, and RecResult (or Response) or Wavfile",
    )
    _model(parser)
    _grammar(parser)
    _audio(parser)
    _output(parser)


def _transcribe(parser: ArgumentParser) -> None:
    """Write what was said in recordings, as an n-best table.

    vivamark transcribe anna.m4a recordings --model results/model --nbest 5
    """
    parser.add_argument(
        "audio", metavar="AUDIO", type=Path, nargs="+", help="recordings, or folders of them"
    )
    _model(parser)
    parser.add_argument(
        "--nbest", metavar="N", type=_positive, default=1, help="hypotheses for each (default: 1)"
    )
    _output(parser)


def _check(parser: ArgumentParser) -> None:
    """List every problem of a corpus by kind, and change nothing.

    vivamark check answers.csv --grammar mine.csv --audio recordings
    vivamark check --recipe spoken_call --data DATA/spoken_call
    """
    parser.add_argument("tables", metavar="TABLE", type=Path, nargs="*", help="response tables")
    parser.add_argument("--grammar", metavar="FILE", type=Path, help="XML, or Prompt and Response")
    _audio(parser)
    _recipe(parser)
    _output(parser)


def _score(parser: ArgumentParser) -> None:
    """Compute D, Da and Dfull for any system's decisions.

    vivamark score decisions.tsv labels.csv
    """
    parser.add_argument(
        "decisions",
        metavar="DECISIONS",
        type=Path,
        help="a table with Id and Judgement, such as a Shared Task submission",
    )
    parser.add_argument(
        "labels",
        metavar="LABELS",
        type=Path,
        nargs="?",
        help="a table with Id, language and meaning (default: DECISIONS has these columns too)",
    )
    _output(parser)


def _run(parser: ArgumentParser) -> None:
    """Train and evaluate in the current folder, with the workflow that the package carries.

    vivamark run
    vivamark run all --recipe read_aloud --data DATA/read_aloud
    vivamark run -- --keep-going  # what follows -- goes to Snakemake
    """
    parser.add_argument(
        "targets",
        metavar="TARGET",
        nargs="*",
        help="files to make, or `all` (default: the Dfull table of the last test set, with its "
        "decisions and the model)",
    )
    _recipe(parser)
    parser.add_argument(
        "--config", metavar="KEY=VALUE", nargs="+", action="extend", default=[], help="settings"
    )
    _cores(parser)
    parser.add_argument("--profile", metavar="NAME", help="slurm, or a Snakemake profile's folder")
    parser.add_argument("-n", "--dry-run", action="store_true", help="only show what would run")


def _serve(parser: ArgumentParser) -> None:
    """Start the web service and its practice page.

    vivamark serve --model results/model --grammar mine.csv
    VIVAMARK_TOKEN=... vivamark serve --model results/model --host 0.0.0.0
    """
    _model(parser)
    _grammar(parser)
    parser.add_argument(
        "--host",
        default=Settings.host,
        help="any address but loopback needs a token (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
    )
    parser.add_argument(
        "--token",
        default=os.environ.get("VIVAMARK_TOKEN"),
        help="the bearer token that clients must send (default: $VIVAMARK_TOKEN, which other "
        "users of the machine cannot see)",
    )
    parser.add_argument(
        "--allow-origin",
        metavar="URL",
        action="append",
        default=[],
        help="a site whose pages may call the service; may be repeated",
    )
    for flag, default, what in (
        ("--max-megabytes", Settings.max_megabytes, "the largest request"),
        ("--max-seconds", Settings.max_seconds, "the longest recording"),
    ):
        text = f"{what} (default: %(default)s)"
        parser.add_argument(flag, metavar="N", type=_positive, default=default, help=text)
    parser.add_argument(
        "--keep-recordings", metavar="DIR", type=Path, help="save uploads here (default: keep none)"
    )


def _setup(parser: ArgumentParser) -> None:
    """Build the Kaldi environment that recordings and training need after a pip install.

    vivamark setup
    VIVAMARK_HOME=/big/disk vivamark setup --cuda
    """
    parser.add_argument("--cuda", action="store_true", help="for training on a GPU")


def _model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="DIR", type=Path, required=True, help="model folder")
    _cores(parser)


def _cores(parser: ArgumentParser) -> None:
    parser.add_argument("--cores", metavar="N", type=_positive, help="how many (default: all)")


def _grammar(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--grammar",
        metavar="FILE",
        type=Path,
        help="exercises to use in place of the model's: XML, or a table with Prompt and Response",
    )


def _audio(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--audio", metavar="DIR", type=Path, help="use the recordings that Wavfile names in DIR"
    )


def _recipe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--recipe",
        "--configfile",
        metavar="NAME",
        action="append",
        help="demo, spoken_call, read_aloud, offtopic_text, or a YAML file; a later one "
        "overrides an earlier one",
    )
    parser.add_argument("--data", metavar="DIR", type=Path, help="the folder of the recipe's files")


def _output(parser: ArgumentParser, *more_formats: str) -> None:
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="write here, not to standard output"
    )
    parser.add_argument(
        "--format",
        choices=["tsv", "jsonl", *more_formats],
        help="jsonl is JSON Lines, and the default for an --output that ends in .jsonl"
        + ("; submission is TABLE with a Judgement column" if more_formats else ""),
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _share(text: str) -> float:
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise ArgumentTypeError(f"{text!r} is not a share: write it like 10% or 0.1")
    return share
