# What the workflow needs and Snakemake has no documented way to do. Check it at each upgrade.

IS_MODULE = not workflow.modifier.is_main_snakefile()
IS_SCHEDULER = workflow.is_main_process


def force(paths):
    """Run the jobs that make these files, whatever the rerun triggers say."""
    workflow.dag.forcefiles.update(map(str, paths))


def add_input_function(each, function):
    each.set_input(function)


def limit_local_cores(most):
    if IS_SCHEDULER and workflow.resource_settings.nodes is None:
        if asked := workflow.resource_settings.cores:
            workflow.register_resource("_cores", min(asked, most))
