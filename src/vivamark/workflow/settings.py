"""Merges the defaults with a recipe, and checks the result against the schemas."""

import difflib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from vivamark.corpus.tables import read_text
from vivamark.errors import InputError

DEMO = "demo"
Settings = dict[str, Any]


def load_settings(root: Path, overrides: Mapping[str, Any]) -> Settings:
    """config.yaml in the workflow's `root`, then the demo's recipe if chosen, then `overrides`.

    The demo's files are not among the defaults, since merging would add them to other recipes.
    """
    defaults = read_yaml(root / "config.yaml")
    settings = merge(defaults, overrides)
    corpus = settings["corpus"]
    if not isinstance(corpus, dict):
        return settings  # the schema has the message for this
    if corpus["name"] is None and settings["data"]:
        corpus["name"] = data_folder(settings).resolve().name
    if corpus["name"] != DEMO:
        return settings
    demo = merge(defaults, read_yaml(root / "recipes" / DEMO / "config.yaml"))
    settings = merge(demo, overrides)
    if settings["data"] or settings["corpus"]["train"] != demo["corpus"]["train"]:
        raise InputError(
            "The corpus is `demo`, which makes its own data. For your data, add "
            "--configfile with a recipe that gives corpus.name another name."
        )
    return settings


def data_folder(settings: Mapping[str, Any]) -> Path:
    """The folder that the recipe's file names are relative to."""
    if settings["corpus"]["name"] == DEMO:
        return Path("work") / DEMO / "data"
    if not settings["data"]:
        raise InputError("This recipe needs the folder of its files: add --config data=DIR.")
    folder = Path(str(settings["data"])).expanduser()
    if not folder.is_dir():
        source = settings["corpus"]["source"]
        raise InputError(f"The data folder {folder.absolute()} does not exist. {source}".strip())
    return folder


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            line = key.start_mark.line + 1
            if (name := str(key.value)) in lines:
                raise yaml.YAMLError(f"`{name}` is in lines {lines[name]} and {line}. Join them.")
            lines[name] = line
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Settings:
    try:
        content = yaml.load(read_text(path), _Loader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict | None):
        raise InputError(f"{path} must hold settings in the form `key: value`.")
    return content or {}


def merge(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> Settings:
    """Mappings are merged at every depth; lists and plain values are replaced."""
    merged = dict(base)
    for key, value in overrides.items():
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping | None):
            value = merge(merged[key], value or {})
        merged[key] = _typed_like(merged[key], value) if key in merged else value
    return merged


def _typed_like(default: Any, value: Any) -> Any:
    """`--config` gives every nested value as text, and YAML takes 1e-3 for text."""
    if isinstance(value, list) and isinstance(default, list) and default:
        return [_typed_like(default[0], item) for item in value]
    if value == "null" or (isinstance(value, str) and isinstance(default, int | float)):
        with suppress(ValueError):  # the schema has the message for this
            return json.loads(value.lower())
    return value


def validate(root: Path, settings: Settings) -> None:
    """Refuse unknown keys and wrong values. Each section's schema is a file of its name."""
    from jsonschema import Draft202012Validator, FormatChecker  # grading alone does not need it

    schemas = {path.stem: read_yaml(path) for path in (root / "workflow/schemas").glob("*.yaml")}
    schema = schemas.pop("config")
    schema["properties"] |= dict.fromkeys(schemas, True)
    faults = [
        fault
        for place, rules, values in [((), schema, settings)]
        + [((name,), schemas[name], settings[name]) for name in sorted(schemas) if name in settings]
        for error in Draft202012Validator(rules, format_checker=FormatChecker()).iter_errors(values)
        for fault in _explain([*place, *map(str, error.absolute_path)], error)
    ]
    if faults:
        listed = "".join(f"  {fault}\n" for fault in faults)
        raise InputError(f"The settings cannot be used:\n{listed}config.yaml lists every setting.")


def _explain(place: list[str], error: Any) -> Iterator[str]:
    if error.validator != "additionalProperties":
        yield f"{'.'.join(place)}: {error.message}."
        return
    known = list(error.schema.get("properties", {}))
    for key in [str(key) for key in error.instance if key not in known]:
        nearest = difflib.get_close_matches(key.lower(), known, n=1)
        hint = f"Did you mean {nearest[0]}?" if nearest else f"Known here: {', '.join(known)}."
        yield f"{'.'.join([*place, key])} is not a setting. {hint}"
