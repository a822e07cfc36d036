"""The one script of every rule."""

from vivamark.workflow.job import run_job

run_job(snakemake)  # noqa: F821  Snakemake defines it
