"""The workflow job that writes report.html. Its figures are read from the result tables."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined

from vivamark.base.edits import word_differences
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.tables import read_table
from vivamark.corpus.wording.marking import written_differences
from vivamark.report import cells, charts, views
from vivamark.report.clips import sample_clips
from vivamark.report.run_facts import write_left_out, write_settings, write_times, write_versions


@dataclass(frozen=True)
class ReportSettings:
    mistakes: int
    recordings: int


def write_report(
    *,
    set_tables: Sequence[Path],
    corpus_tables: Sequence[Path],
    responses: Sequence[Path],
    unused_in_training: Sequence[Path],
    templates: Sequence[Path],
    page: Path,
    corpus: str,
    test_sets: Sequence[str],
    absent_sets: Sequence[str],
    embeddings: Sequence[str],
    pretrained: Sequence[str],
    benchmarks: str,
    settings: ReportSettings,
    config: Mapping[str, Any],
    **run_tables: Path,
) -> None:
    """`responses` has the table of each of `test_sets`.

    Any of `corpus_tables` that the templates have no place for is shown as it stands.
    """
    write_settings(run_tables["run_config"], corpus, config)
    write_versions(run_tables["run_versions"], corpus, pretrained)
    write_times(run_tables["run_times"], corpus, Path(benchmarks))
    write_left_out(run_tables["run_left_out"], corpus, unused_in_training)
    files = {path.stem: path for path in (*set_tables, *corpus_tables)} | run_tables
    results = {name: read_table(path) for name, path in files.items()}

    clips = {}
    for test_set, path in zip(test_sets, responses, strict=True):
        recordings = {one.id: one.recording for one in load_responses(path) if one.recording}
        listed = results[f"{test_set}_mistakes"][: settings.mistakes]
        clips[test_set] = sample_clips(listed, recordings, settings.recordings)

    _render(
        templates,
        page,
        results=results,
        clips=clips,
        corpus=corpus,
        corpus_tables=[path.stem for path in corpus_tables],
        test_sets=test_sets,
        absent_sets=absent_sets,
        embeddings=embeddings,
        mistakes_listed=settings.mistakes,
    )


def _render(templates: Sequence[Path], page: Path, **values: Any) -> None:
    sources = {path.name: path.read_text(encoding="utf-8") for path in templates}
    environment = Environment(
        loader=DictLoader(sources),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = sources["search.js"]
    # Globals, since imported macros do not see a template's own variables.
    environment.globals.update(
        values,
        charts=charts,
        views=views,
        cell=cells.cell,
        column=cells.column,
        word_differences=word_differences,
        written_differences=written_differences,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    page.write_text(environment.get_template("report.html").render(), encoding="utf-8")
