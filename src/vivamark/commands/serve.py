"""`vivamark serve`: the web service."""

import socket
from argparse import Namespace

import uvicorn

from vivamark.base.machine import has_kaldi
from vivamark.commands.loading import open_assessor
from vivamark.commands.status import Status, say
from vivamark.errors import InputError
from vivamark.model.folder import Part
from vivamark.service.app import create_app
from vivamark.service.settings import Settings


def run(options: Namespace) -> Status:
    settings = Settings(
        host=options.host,
        token=options.token or None,
        allowed_origins=tuple(origin.rstrip("/") for origin in options.allow_origin),
        max_megabytes=options.max_megabytes,
        max_seconds=options.max_seconds,
        keep_recordings=options.keep_recordings,
    )
    assessor = open_assessor(options, recordings=1)
    if assessor.folder.holds(Part.RECOGNISER) and not has_kaldi():
        say("Only transcripts will be judged. For recordings, run `vivamark setup` once.")
    with _listen(options.host, options.port) as listener:
        app = create_app(assessor, settings)
        host = f"[{options.host}]" if ":" in options.host else options.host
        address = f"http://{host}:{listener.getsockname()[1]}"
        say(f"Practice page at {address}/ and API at {address}/docs. Ctrl+C stops.")
        config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
        uvicorn.Server(config).run(sockets=[listener])
    return Status.DONE


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on port {port}: {error}. Try another --port.") from None
    # asyncio sets this only on sockets of its own making; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
