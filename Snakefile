include: "workflow/rules/internals.smk"
include: "workflow/rules/settings.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/demo.smk"
include: "workflow/rules/asr.smk"
include: "workflow/rules/offtopic.smk"
include: "workflow/rules/judge.smk"
include: "workflow/rules/grading.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/results.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        [RESULTS / name for name in all_results()],
    localrule: True


include: "workflow/rules/execution.smk"
