"""Puts the trained parts together in the folder that `Recogniser` loads."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from vivamark.asr.decoding.search import Beams


@dataclass(frozen=True)
class DecodingSettings:
    beams: Beams
    candidates: int
    nbest: int


def assemble_recogniser(
    front_end: Path,
    gmm: Path,
    network: Path,
    graph: Path,
    rescorer: Path | None,
    open_weights: Path,
    prompted_weights: Path,
    folder: Path,
    settings: DecodingSettings,
) -> None:
    """Write the folder that `Recogniser` loads."""
    folder.mkdir()
    for file in (gmm / "model.mdl", gmm / "tree", network / "network.onnx"):
        shutil.copyfile(file, folder / file.name)
    for name, part in {"front_end": front_end, "graph": graph, "rescorer": rescorer}.items():
        if part:
            shutil.copytree(part, folder / name, ignore=shutil.ignore_patterns(".*"))
    stored = {
        **asdict(settings),
        "trim": True,
        "rescore": bool(rescorer),
        "open_weights": json.loads(open_weights.read_text(encoding="utf-8")),
        "prompted_weights": json.loads(prompted_weights.read_text(encoding="utf-8")),
    }
    (folder / "settings.json").write_text(json.dumps(stored, indent=2), encoding="utf-8")
