from vivamark.workflow.topic_systems import chosen_systems

with plain_errors():
    TOPIC_SYSTEMS = chosen_systems(OFFTOPIC["paper"])
TOPIC_PRESET = OFFTOPIC["paper"]["presets"][OFFTOPIC["paper"]["preset"]]
TRANSLATION = OFFTOPIC["translation"]
TRANSLATOR = PRETRAINED / f"{short_name(pretrained(TRANSLATION['model']))}.int8"
BACK_TRANSLATED = [
    name
    for name, system in TOPIC_SYSTEMS.items()
    if system.get("back_translation") and TRANSLATION["languages"]
]


def topic_paraphrases(wildcards):
    return [TOPIC / "paraphrases.tsv"] if wildcards.name in BACK_TRANSLATED else []


rule convert_translator:
    input:
        model=pretrained(TRANSLATION["model"]),
    output:
        translator=directory(TRANSLATOR),
    log:
        PRETRAINED / f"logs/{TRANSLATOR.name}.log",
    resources:
        mem_mb=memory(5000),
        runtime=10,
    params:
        call=call("offtopic.paper.translation:convert_translator"),
    script:
        CALL


rule back_translate:
    input:
        training=TOPIC / "training.tsv",
        model=pretrained(TRANSLATION["model"]),
        translator=TRANSLATOR,
    output:
        paraphrases=TOPIC / "paraphrases.tsv",
    log:
        LOGS / "back_translate.log",
    benchmark:
        TIMES / "back_translate.tsv"
    threads: 8
    resources:
        mem_mb=memory(2500),
        runtime=240,
    params:
        call=call("offtopic.paper.translation:back_translate"),
        settings=TRANSLATION,
    script:
        CALL


rule train_topic_system:
    input:
        training=TOPIC / "training.tsv",
        paraphrases=topic_paraphrases,
    output:
        weights=TOPIC / "paper/{name}/{member}.safetensors",
    log:
        LOGS / "train_topic_system/{name}-{member}.log",
    benchmark:
        TIMES / "train_topic_system/{name}-{member}.tsv"
    threads: 1
    resources:
        **GPU,
        mem_mb=memory(TOPIC_PRESET["memory_mb"]),
        runtime=TOPIC_PRESET["minutes"],
    params:
        call=call("offtopic.paper.training:train_system"),
        system=lambda wildcards: TOPIC_SYSTEMS[wildcards.name],
        seed=SEED,
    script:
        CALL


rule score_topic_systems:
    input:
        training=TOPIC / "training.tsv",
        members=[
            TOPIC / f"paper/{name}/{member}.safetensors"
            for name in TOPIC_SYSTEMS
            for member in range(1, TOPIC_PRESET["members"] + 1)
        ],
        trials=[TOPIC / f"trials/{name}.json" for name in COMMON_TRIALS],
    output:
        scores=TOPIC / "scores/paper.safetensors",
        distances=TOPIC / "distances/paper.tsv",
        grid=TABLES / "offtopic_grid.tsv",
        attention=TABLES / "offtopic_attention.tsv",
    log:
        LOGS / "score_topic_systems.log",
    benchmark:
        TIMES / "score_topic_systems.tsv"
    threads: 1
    resources:
        **GPU,
        mem_mb=memory(TOPIC_PRESET["memory_mb"]),
        runtime=TOPIC_PRESET["minutes"],
    params:
        call=call("offtopic.paper.ensemble:score_systems"),
        systems=TOPIC_SYSTEMS,
    script:
        CALL
