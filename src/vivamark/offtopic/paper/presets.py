"""Joins each chosen system's entry with the sizes that the preset gives its kind of network."""

from typing import Any

from vivamark.errors import InputError


def chosen_systems(settings: dict[str, Any]) -> dict[str, dict[str, Any]]:
    systems, preset = settings["systems"], settings["presets"][settings["preset"]]
    if unknown := [name for name in settings["run"] if name not in systems]:
        raise InputError(
            f"offtopic.paper.run: there is no system {', '.join(unknown)}. "
            f"Choose among {', '.join(systems)}, or describe it under offtopic.paper.systems."
        )
    return {name: preset[systems[name]["sizes"]] | systems[name] for name in settings["run"]}
