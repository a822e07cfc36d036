"""Lets a killed training job resume from its last epoch."""

import logging
import os
from pathlib import Path
from typing import Any

import torch

log = logging.getLogger(__name__)


def save_checkpoint(path: Path | None, state: dict[str, Any]) -> None:
    """Store tensors and plain values, with torch's random state, all or nothing."""
    if path is not None:
        partial = path.with_name(f"{path.name}.partial-{os.getpid()}")
        with partial.open("wb") as file:  # given a path, torch does not say that a disk is full
            torch.save({"state": state, "random": torch.get_rng_state()}, file)
        partial.replace(path)


def load_checkpoint(path: Path | None) -> dict[str, Any] | None:
    """The stored state, if any. Torch's random state goes back to what it was then."""
    if path is None or not path.exists():
        return None
    stored = torch.load(path, map_location="cpu", weights_only=True)
    torch.set_rng_state(stored["random"])
    log.info("resuming from a checkpoint")
    return stored["state"]
