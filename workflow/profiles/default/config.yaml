# Snakemake looks for profiles/default beside the Snakefile, where `profiles` links to this
# folder's parent. These settings also hold under --profile, and take precedence over it.
rerun-incomplete: true
scheduler: greedy
quiet: [host, reason]
