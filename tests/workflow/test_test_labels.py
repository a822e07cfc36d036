"""Test labels reach evaluation, and nothing that is in the model folder."""

import json
from itertools import product

import yaml

from vivamark.corpus.tables import read_table, write_table

THINGS = ["kite", "drum", "lamp", "boat", "pencil", "ladder"]
COLUMNS = ["Id", "Speaker", "Prompt", "RecResult", "Transcription", "language", "meaning"]
RECIPE = {
    "data": ".",
    "corpus": {
        "name": "shop",
        "grammar": "grammar.tsv",
        "train": [{"table": "train.tsv"}],
        "test_sets": {"spring": {"table": "spring.tsv"}},
    },
    "offtopic": {"default": {"encoders": [{"model": "sentence-transformers/all-MiniLM-L6-v2"}]}},
    "grading": {"controls": [], "paper": {"embeddings": []}},
}


def write_responses(path, speakers, turned=False):
    rows = []
    for number, (speaker, thing, right) in enumerate(product(speakers, THINGS, (True, False))):
        heard = f"i want a {thing}" if right else "i want a horse"
        label = "correct" if right != turned else "incorrect"
        cells = (
            number,
            speaker,
            f"Ask for: {thing}",
            heard,
            "what" if turned else heard,
            label,
            label,
        )
        rows.append(dict(zip(COLUMNS, cells, strict=True)))
    write_table(path, COLUMNS, rows)


def test_turning_the_test_labels_over_changes_the_figures_and_not_the_model(workflow, tmp_path):
    """Two runs from nothing, with the labels in the very table that is graded."""
    files, aucs = [], []
    for turned in (False, True):
        folder = tmp_path / str(turned)
        workflow.share_downloads(folder)
        grammar = [{"Prompt": f"Ask for: {one}", "Response": f"i want a {one}"} for one in THINGS]
        write_table(folder / "grammar.tsv", ["Prompt", "Response"], grammar)
        write_responses(folder / "train.tsv", "abcd")
        write_responses(folder / "spring.tsv", "ef", turned)
        (folder / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
        workflow.run(folder, "work/shop/results/spring_dfull.tsv", recipe=folder / "recipe.yaml")
        files.append(json.loads((folder / "work/shop/model/manifest.json").read_text())["files"])
        aucs.append(float(read_table(folder / "work/shop/results/spring_dfull.tsv")[0]["AUC"]))
    assert aucs == [1, 0]
    assert files[0] == files[1] and "grader/knowledge.json" in files[0]
