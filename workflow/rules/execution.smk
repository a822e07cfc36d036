# How jobs are run and announced. A workflow that imports this one as a module decides for itself.
if workflow.modifier.is_main_snakefile():
    # Threads beyond the machine's cores only wait for each other.
    if workflow.is_main_process and workflow.resource_settings.nodes is None:
        if asked := workflow.resource_settings.cores:
            workflow.register_resource("_cores", min(asked, len(os.sched_getaffinity(0))))

    # One line a job. `--quiet rules` would hide failures as well.
    for each in workflow.rules:
        each.message = each.message or each.name + " {wildcards}"
