"""Joins each chosen system's entry with the sizes that the preset gives its kind of network."""

from typing import Any

from vivamark.errors import InputError
from vivamark.workflow.fingerprint import call


def chosen_systems(settings: dict[str, Any]) -> dict[str, dict[str, Any]]:
    systems, preset = settings["systems"], settings["presets"][settings["preset"]]
    if unknown := [name for name in settings["run"] if name not in systems]:
        raise InputError(
            f"offtopic.paper.run: there is no system {', '.join(unknown)}. "
            f"Choose among {', '.join(systems)}, or describe it under offtopic.paper.systems."
        )
    return {
        name: preset[systems[name]["sizes"]] | systems[name] | {"source": _source(systems[name])}
        for name in settings["run"]
    }


def _source(system: dict[str, Any]) -> str:
    """A digest of the network's code, so that an edit to it retrains its systems."""
    try:
        return call(f"offtopic.paper.{system['network']}")
    except ValueError as error:
        raise InputError(f"offtopic.paper.systems: {error}. Correct that `network`.") from None
