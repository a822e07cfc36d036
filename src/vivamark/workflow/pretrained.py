"""Downloads pretrained models, so that later jobs need no network."""

import os
import shutil
from pathlib import Path

from huggingface_hub import snapshot_download

from vivamark.errors import InputError

_DESCRIPTIONS = ["*.json", "*.txt", "*.model", "*.spm"]
_WEIGHTS = (["model*.safetensors"], ["pytorch_model*.bin"])


def fetch_model(name: str, folder: Path) -> None:
    """Copy a Hugging Face model's configuration, tokeniser and one set of weights."""
    for weights in _WEIGHTS:
        try:
            snapshot = Path(snapshot_download(name, allow_patterns=_DESCRIPTIONS + weights))
        except OSError as error:
            raise InputError(
                f"Could not download {name} from Hugging Face: {error}\n"
                "Check the name, or give the path of a folder that holds the model in its place."
            ) from error
        if any(snapshot.glob(weights[0])):
            shutil.copytree(snapshot, folder, copy_function=_link_or_copy)
            return
    raise InputError(f"{name} on Hugging Face has no PyTorch weights.")


def _link_or_copy(source: str, target: str) -> None:
    """A hard link saves a second copy of the weights, but cannot cross file systems."""
    try:
        os.link(Path(source).resolve(), target)
    except OSError:
        shutil.copyfile(source, target)
