from vivamark.workflow.interruptions import unfinished


def forced_if_unfinished(each):
    """An input function that adds no input: it is how a Snakefile learns of a rule's jobs."""

    def force(wildcards):
        log, *outputs = (str(f.apply_wildcards(wildcards)) for f in (*each.log, *each.output))
        workflow.dag.forcefiles.update(unfinished(outputs, log))
        return []

    return force


for each in workflow.rules:
    if each.is_script and each.log and Path(each.log[0]).is_relative_to(LOGS):
        each.set_input(forced_if_unfinished(each))

# How jobs are run and announced. A workflow that imports this one as a module decides for itself.
if workflow.modifier.is_main_snakefile():
    # Threads beyond the machine's cores only wait for each other.
    if workflow.is_main_process and workflow.resource_settings.nodes is None:
        if asked := workflow.resource_settings.cores:
            workflow.register_resource("_cores", min(asked, len(os.sched_getaffinity(0))))

    # One line a job. `--quiet rules` would hide failures as well.
    for each in workflow.rules:
        each.message = each.message or each.name + " {wildcards}"
