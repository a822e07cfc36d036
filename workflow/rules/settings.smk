import sys
from contextlib import contextmanager
from pathlib import Path

from vivamark.errors import VivamarkError
from vivamark.workflow.settings import data_folder, load_settings, read_yaml, validate

ROOT = Path(workflow.snakefile).absolute().parents[2]


@contextmanager
def plain_errors():
    """End with the message alone, where Snakemake would print a traceback."""
    try:
        yield
    except VivamarkError as error:
        sys.exit(f"\n{error}\n")


# Not the `configfile` directive: Snakemake skips that in a module.
with plain_errors():
    for recipe in workflow.overwrite_configfiles:
        read_yaml(Path(recipe))  # Snakemake has read it, but lets a repeated key pass
    config.update(as_typed("data"))
    config.update(load_settings(ROOT, config))
    validate(ROOT, config)
    DATA = data_folder(config)
