if DEMO:

    rule write_demo_grammar:
        input:
            exercises=ROOT / "recipes/demo/exercises.yaml",
        output:
            grammar=DATA / "referenceGrammar.xml",
        log:
            LOGS / "write_demo_grammar.log",
        benchmark:
            TIMES / "write_demo_grammar.tsv"
        localrule: True
        resources:
            mem_mb=memory(500),
            runtime=5,
        params:
            call=call("corpus.demo.build:write_demo_grammar"),
            prompts=config["corpus"]["demo"]["prompts"],
        script:
            CALL

    rule speak_demo_set:
        input:
            exercises=ROOT / "recipes/demo/exercises.yaml",
        output:
            audio=directory(DATA / "audio/{set}"),
            table=DATA / "{set}.csv",
            judgements=DATA / "{set}_judgements.csv",
        log:
            LOGS / "speak_demo_set/{set}.log",
        benchmark:
            TIMES / "speak_demo_set/{set}.tsv"
        wildcard_constraints:
            set="train|st2|st3",
        resources:
            mem_mb=memory(500),
            runtime=10,
        params:
            call=call("corpus.demo.build:speak_demo_set"),
            prompts=config["corpus"]["demo"]["prompts"],
            size=lambda wildcards: config["corpus"]["demo"][wildcards.set],
            seed=SEED,
        script:
            CALL
