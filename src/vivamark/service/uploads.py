"""Uploaded recordings: decoded within the limits, and kept only on request."""

import asyncio
import re
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import numpy as np
from fastapi import UploadFile

from vivamark.corpus.audio import MAX_SECONDS, read_audio
from vivamark.service.settings import Settings

Result = TypeVar("Result")


class Uploads:
    """A queue with a worker for each core, so memory does not grow with the number of clients."""

    def __init__(self, settings: Settings, workers: int) -> None:
        self.max_seconds = min(settings.max_seconds, MAX_SECONDS)
        self._store = settings.keep_recordings
        self._pool = ThreadPoolExecutor(workers)
        if self._store:
            self._store.mkdir(mode=0o700, parents=True, exist_ok=True)

    async def process(self, upload: UploadFile, work: Callable[[np.ndarray], Result]) -> Result:
        return await asyncio.wrap_future(self._pool.submit(self._process, upload, work))

    def _process(self, upload: UploadFile, work: Callable[[np.ndarray], Result]) -> Result:
        content = upload.file.read()
        result = work(read_audio(content, max_seconds=self.max_seconds))
        if self._store:
            (self._store / _new_name(upload.filename or "")).write_bytes(content)
        return result


def _new_name(given: str) -> str:
    """Of the client's file name, only a plain suffix is used."""
    suffix = Path(given).suffix.lower()
    suffix = suffix if re.fullmatch(r"\.[a-z0-9]{2,4}", suffix) else ".audio"
    return f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{secrets.token_hex(4)}{suffix}"
