"""Who may use the service, and how much they may send."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from vivamark.errors import InputError


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    allowed_origins: tuple[str, ...] = ()
    max_megabytes: int = 25
    max_seconds: int = 120
    keep_recordings: Path | None = None

    def __post_init__(self) -> None:
        if not self.token and not is_loopback(self.host):
            raise InputError(
                f'Other machines can reach the address "{self.host}", so it needs a token. Set '
                "VIVAMARK_TOKEN to a long random text, such as `openssl rand -hex 24` prints."
            )
        if self.token and not re.fullmatch(r"[!-~]+", self.token):
            raise InputError("A token must be ASCII with no spaces, as it is sent in a header.")


def is_loopback(host: str) -> bool:
    """Names are not looked up: what one resolves to can change."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
