from vivamark.workflow.interruptions import unfinished


def forced_if_unfinished(each):
    """An input function that adds no input: it is how a Snakefile learns of a rule's jobs."""

    def check(wildcards):
        log, *outputs = (str(f.apply_wildcards(wildcards)) for f in (*each.log, *each.output))
        force(unfinished(outputs, log))
        return []

    return check


for each in workflow.rules:
    if each.is_script and each.log and Path(each.log[0]).is_relative_to(LOGS):
        add_input_function(each, forced_if_unfinished(each))

# How jobs are run and announced. A workflow that imports this one as a module decides for itself.
if not IS_MODULE:
    # Threads beyond the machine's cores only wait for each other.
    limit_local_cores(len(os.sched_getaffinity(0)))

    # One line a job. `--quiet rules` would hide failures as well.
    for each in workflow.rules:
        each.message = each.message or each.name + " {wildcards}"
