configfile: Path(workflow.current_basedir.get_path_or_uri(secret_free=True)) / "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/asr.smk"
include: "workflow/rules/offtopic.smk"
include: "workflow/rules/grading.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/results.smk"
include: "workflow/rules/report.smk"
