"""How a job is run: its threads, its rerun trigger and its hidden outputs."""

import ast
import re

import pytest

from vivamark.workflow import fingerprint


def test_the_fingerprint_follows_every_import_of_ours():
    """The fingerprint finds imports by a pattern. Python's own parser must find no others."""
    for file in fingerprint.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                assert not any(each.name.startswith("vivamark") for each in node.names), file
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, file
                if node.module.startswith("vivamark."):
                    (module,) = fingerprint._files(node.module.removeprefix("vivamark."))
                    assert module in fingerprint._imports(file), file


def test_a_rule_cannot_name_a_module_that_does_not_exist():
    with pytest.raises(ValueError, match="no module"):
        fingerprint.call("asr.nowhere:nothing")


def test_no_job_uses_more_cores_than_it_was_given(tiny_run):
    costs = {
        log: re.search(r"cost: ([\d.]+) CPU seconds in ([\d.]+) s with threads=1,", log.read_text())
        for log in (tiny_run / "work/demo/logs").rglob("*.log")
    }
    used = {log: (float(cost[1]), float(cost[2])) for log, cost in costs.items() if cost}
    assert len(used) > 50
    # The programs of a Kaldi pipe overlap a little. A busy machine only lowers the ratio.
    assert not {log: (cpu, wall) for log, (cpu, wall) in used.items() if cpu > 1.3 * wall + 0.5}


def test_a_finished_run_leaves_no_hidden_files(tiny_run):
    work = tiny_run / "work/demo"
    assert not [*work.rglob(".partial-*"), *work.rglob(".resume-*")]
