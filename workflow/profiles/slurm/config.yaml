# Threads, memory, run time and GPUs come from the rules. Add your site's account and partition
# with --default-resources slurm_account=NAME slurm_partition=NAME.
executor: slurm
jobs: 100
# The most threads that one job gets, and the cores used for small jobs on the submitting host.
cores: 16
local-cores: 2
# Each retry doubles a rule's memory.
retries: 2
keep-going: true
# Seconds for a job's outputs to appear on a slow shared file system.
latency-wait: 120
slurm-init-seconds-before-status-checks: 10
slurm-logdir: work/_slurm
