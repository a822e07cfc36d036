GMM_BEFORE = {"mono": [], "triphone": ASR / "gmm/mono", "lda_mllt": ASR / "gmm/triphone"}


def alignments(set):
    return [ASR / f"{set}/alignments/{shard}.ark" for shard in SHARDS]


rule train_gmm:
    input:
        utterances=ASR / "recorded/utterances.jsonl",
        features=features("recorded"),
        previous=lambda wildcards: GMM_BEFORE[wildcards.stage],
    output:
        folder=directory(ASR / "gmm/{stage,mono|triphone|lda_mllt}"),
    log:
        LOGS / "train_gmm/{stage}.log",
    benchmark:
        TIMES / "train_gmm/{stage}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=120,
    params:
        call=call("asr.training.gmm:train_gmm"),
        settings=lambda wildcards: config["asr"]["gmm"][wildcards.stage],
        # The encoder's frames are 20 ms apart, and three of them are longer than a short phone.
        states=2 if ENCODER else 3,
        seed=SEED,
    script:
        CALL


rule align:
    input:
        utterances=ASR / "{set}/utterances.jsonl",
        features=ASR / "{set}/features/{shard}",
        gmm=GMM,
    output:
        alignments=ASR / "{set}/alignments/{shard}.ark",
    log:
        LOGS / "align/{set}-{shard}.log",
    benchmark:
        TIMES / "align/{set}-{shard}.tsv"
    wildcard_constraints:
        set="recorded|train",
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("asr.training.alignment:align_shard"),
    script:
        CALL


rule list_left_out:
    input:
        utterances=ASR / "train/utterances.jsonl",
        features=features("train"),
        alignments=alignments("train"),
    output:
        table=ASR / "train.left_out.tsv",
    log:
        LOGS / "list_left_out.log",
    benchmark:
        TIMES / "list_left_out.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("asr.training.alignment:list_left_out"),
    script:
        CALL
