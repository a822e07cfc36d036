"""What the rules ask of a scheduler."""

import json
import subprocess
import sys

LISTING = """
include: {snakefile!r}

import json

def asked(each, name, attempt=1):
    value = each.resources[name]._value if name in each.resources else None
    return value(None, attempt) if callable(value) else value

print(json.dumps({{
    each.name: [
        asked(each, "runtime"), asked(each, "mem_mb"), asked(each, "mem_mb", 2), asked(each, "gpu")
    ]
    for each in workflow.rules
    if each.name not in workflow._localrules
}}))
"""


def test_every_submitted_rule_asks_for_time_and_for_more_memory_on_a_retry(workflow, tmp_path):
    (tmp_path / "Snakefile").write_text(LISTING.format(snakefile=str(workflow.root / "Snakefile")))
    command = [sys.executable, "-m", "snakemake", "--list-rules", "--config", "gpu=True"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)
    rules = json.loads(printed.stdout.splitlines()[0])
    for name, (minutes, memory, on_retry, _) in rules.items():
        assert minutes > 0 and on_retry == 2 * memory > 0, name
    assert "fetch_model" not in rules  # compute nodes may have no network
    assert [rules[name][3] for name in ("train_cross_entropy", "train_smbr", "decode")] == [
        1,
        1,
        None,
    ]
