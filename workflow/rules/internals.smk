# What the workflow needs and Snakemake has no documented way to do. Check it at each upgrade.

IS_MODULE = not workflow.modifier.is_main_snakefile()
IS_SCHEDULER = workflow.is_main_process


def force(paths):
    """Run the jobs that make these files, whatever the rerun triggers say."""
    workflow.dag.forcefiles.update(map(str, paths))


def as_typed(key):
    """The text after `--config KEY=`. Snakemake reads 2024_25 as a number and cuts at a #."""
    settings = workflow.config_settings
    if key not in settings.config or config.get(key) != settings.config[key]:
        return {}
    *_, text = (
        each.partition("=")[2] for each in settings.config_args if each.startswith(f"{key}=")
    )
    return {key: text.strip("'\"")} if text and text != "null" else {}


def add_input_function(each, function):
    each.set_input(function)


def limit_local_cores(most):
    if IS_SCHEDULER and workflow.resource_settings.nodes is None:
        if asked := workflow.resource_settings.cores:
            workflow.register_resource("_cores", min(asked, most))
