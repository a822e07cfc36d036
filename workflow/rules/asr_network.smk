CROSS_ENTROPY = config["asr"]["cross_entropy"]


rule train_cross_entropy:
    input:
        utterances=ASR / "train/utterances.jsonl",
        held_out=held_out_of,
        features=features("train"),
        alignments=alignments("train"),
        gmm=GMM,
        start=lambda wildcards: (
            ASR / "networks/first-cross-entropy" if wildcards.model == "final" else []
        ),
    output:
        folder=directory(ASR / "networks/{model}-cross-entropy"),
    log:
        LOGS / "train_cross_entropy/{model}.log",
    benchmark:
        TIMES / "train_cross_entropy/{model}.tsv"
    resources:
        **GPU,
        mem_mb=memory(3000),
        runtime=240,
    params:
        call=call("asr.training.cross_entropy:train_cross_entropy"),
        # The paper's network has no output of phones.
        shape=config["asr"]["network"] | ({} if ENCODER else {"ctc_weight": 0}),
        epochs=lambda wildcards: CROSS_ENTROPY[
            "epochs" if wildcards.model == "first" else "final_epochs"
        ],
        learning_rate=CROSS_ENTROPY["learning_rate"],
        seed=SEED,
    script:
        CALL


# Both models train on these: every step of sMBR rescores them with its own network.
rule decode_denominators:
    input:
        utterances=ASR / "train/smbr.jsonl",
        features=ASR / "train/features/{shard}",
        gmm=GMM,
        network=ASR / "networks/first-cross-entropy",
        graph=ASR / "graphs/unigram",
    output:
        lattices=ASR / "train/denominators/{shard}.ark",
    log:
        LOGS / "decode_denominators/{shard}.log",
    benchmark:
        TIMES / "decode_denominators/{shard}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("asr.training.lattices:decode_shard"),
        beams=config["asr"]["smbr"]["lattices"],
    script:
        CALL


rule train_smbr:
    input:
        utterances=ASR / "train/utterances.jsonl",
        held_out=held_out_of,
        features=features("train"),
        alignments=alignments("train"),
        gmm=GMM,
        lattices=[ASR / f"train/denominators/{shard}.ark" for shard in SHARDS],
        start=ASR / "networks/{model}-cross-entropy",
    output:
        folder=directory(ASR / "networks/{model}-smbr"),
    log:
        LOGS / "train_smbr/{model}.log",
    benchmark:
        TIMES / "train_smbr/{model}.tsv"
    resources:
        **GPU,
        mem_mb=memory(3000),
        runtime=240,
    params:
        call=call("asr.training.smbr:train_smbr"),
        settings=config["asr"]["smbr"],
        seed=SEED,
    script:
        CALL


rule train_rescorer:
    input:
        pretrained=pretrained(ENCODER["model"]) if ENCODER else [],
        utterances=ASR / "train/utterances.jsonl",
        held_out=held_out_of,
        hidden=hidden_sentences("{model}"),
        features=features("train"),
    output:
        folder=directory(ASR / "rescorers/{model}"),
    log:
        LOGS / "train_rescorer/{model}.log",
    benchmark:
        TIMES / "train_rescorer/{model}.tsv"
    resources:
        **GPU,
        mem_mb=memory(8000),
        runtime=120,
    params:
        call=call("asr.training.rescorer:train_rescorer"),
        settings=config["asr"]["rescorer"],
        seed=SEED,
    script:
        CALL
