"""What the Snakemake rules share: calling a stage, and checking the configuration."""
