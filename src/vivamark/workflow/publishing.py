"""Hands results/, which all corpora share, from one corpus to the next.

Each file that the workflow copies there leaves a receipt in results/.published/<corpus>/. Only
those are ever moved out again, so the user's own files in results/ stay where they are.
"""

import logging
import shutil
from pathlib import Path

logger = logging.getLogger(__name__)


def claim_results(claim: Path) -> None:
    """Move what other corpora published to work/<corpus>/withdrawn/.

    Moved, not deleted: it may have been edited, or be the last copy of a model.
    """
    ours = claim.parent
    results = ours.parent.parent
    for theirs in ours.parent.iterdir():
        if theirs.is_dir() and theirs != ours:
            _withdraw(theirs, results, results.parent / "work" / theirs.name / "withdrawn")
    claim.touch()


def _withdraw(receipts: Path, results: Path, store: Path) -> None:
    # In this order the hidden claim goes first, so a corpus that is half withdrawn claims again.
    for receipt in sorted(receipts.iterdir()):
        published, stored = results / receipt.name, store / receipt.name
        if published.exists():
            logger.info("Moving %s to %s", published, stored)
            store.mkdir(parents=True, exist_ok=True)
            if stored.is_dir():
                shutil.rmtree(stored)
            shutil.move(published, stored)
        if receipt.is_file():
            receipt.unlink()
    shutil.rmtree(receipts)
