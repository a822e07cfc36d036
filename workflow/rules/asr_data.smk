from vivamark.base.pretrained import pinned, short_name


def further_data(*names):
    """The paths of those that are named. Where the recipe allows it, absent ones are left out."""
    paths = [DATA / name for name in names if name]
    absent = [path for path in paths if config["asr"]["skip_absent"] and not path.exists()]
    for path in absent if IS_SCHEDULER else []:
        logger.warning(f"{path} is absent. Without it the recogniser will hear less well.")
    return [path for path in paths if path not in absent]


SYNTHETIC = config["asr"]["synthetic"]
EXTRA_CORPORA = further_data(*config["asr"]["extra_corpora"])
SENTENCES = further_data(SYNTHETIC["sentences"])
VOICES = SYNTHETIC["voices"] if SENTENCES else []
PIPER = PRETRAINED / short_name(Path(pinned("rhasspy/piper-voices")))


def extra_corpus(wildcards):
    """Its files, not its folder, whose date stays when one of them is edited."""
    folder = EXTRA_CORPORA[int(wildcards.number)]
    return [folder / name for name in ("text", "wav.scp", "utt2spk")] + list(
        folder.glob("segments")
    )


def piper_voice(wildcards):
    return [] if wildcards.voice == "espeak" else PIPER / wildcards.voice


rule read_extra_corpus:
    input:
        files=extra_corpus,
    output:
        utterances=ASR / r"extra/{number,\d+}.jsonl",
    log:
        LOGS / "read_extra_corpus/{number}.log",
    benchmark:
        TIMES / "read_extra_corpus/{number}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.data_directory:read_data_directory"),
        most_words=config["asr"]["extra_words_a_speaker"],
    script:
        CALL


rule list_test_utterances:
    input:
        responses=WORK / "corpus/{test_set}.tsv",
    output:
        utterances=ASR / "{test_set}/utterances.jsonl",
    log:
        LOGS / "list_test_utterances/{test_set}.log",
    benchmark:
        TIMES / "list_test_utterances/{test_set}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:list_recorded"),
    script:
        CALL


rule list_recorded:
    input:
        responses=WORK / "corpus/train.tsv",
        extra=[ASR / f"extra/{n}.jsonl" for n, _ in enumerate(EXTRA_CORPORA)],
        ratings=next(iter(further_data(config["asr"]["ratings"])), []),
    output:
        utterances=ASR / "recorded/utterances.jsonl",
    log:
        LOGS / "list_recorded.log",
    benchmark:
        TIMES / "list_recorded.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:list_recorded"),
    script:
        CALL


rule fetch_voice:
    output:
        folder=directory(PIPER / "{voice,[^/@]+}"),
    log:
        PRETRAINED / "logs/{voice}.log",
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=30,
    params:
        call="base.phonetics.piper:fetch_voice",
    script:
        CALL


rule speak_sentences:
    input:
        table=next(iter(SENTENCES), []),
        model=piper_voice,
    output:
        folder=directory(ASR / "made/synthetic-{voice}"),
    log:
        LOGS / "speak_sentences/{voice}.log",
    benchmark:
        TIMES / "speak_sentences/{voice}.tsv"
    resources:
        mem_mb=memory(1000),
        runtime=60,
    params:
        call=call("asr.training.data.synthesis:speak_sentences"),
        voices=VOICES,
        total=SYNTHETIC["count"],
        seed=SEED,
    script:
        CALL


rule splice_utterances:
    input:
        utterances=ASR / "recorded/utterances.jsonl",
        features=features("recorded"),
        alignments=alignments("recorded"),
        front_end=ASR / "front_end",
        gmm=GMM,
    output:
        folder=directory(ASR / "made/spliced"),
    log:
        LOGS / "splice_utterances.log",
    benchmark:
        TIMES / "splice_utterances.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("asr.training.data.splicing:splice_utterances"),
        share=config["asr"]["spliced_share"],
        seed=SEED,
    script:
        CALL


rule make_noises:
    output:
        folder=directory(ASR / "made/noises"),
    log:
        LOGS / "make_noises.log",
    benchmark:
        TIMES / "make_noises.tsv"
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("asr.training.data.noises:make_noises"),
        total=config["asr"]["noises"],
        seed=SEED,
    script:
        CALL


rule list_training:
    input:
        recorded=ASR / "recorded/utterances.jsonl",
        made=[
            ASR / f"made/{name}"
            for name in ["spliced", "noises", *(f"synthetic-{v}" for v in VOICES)]
        ],
    output:
        utterances=ASR / "train/utterances.jsonl",
    log:
        LOGS / "list_training.log",
    benchmark:
        TIMES / "list_training.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:list_training"),
        perturbed_share=config["asr"]["perturbed_share"],
        seed=SEED,
    script:
        CALL


rule hold_out_speakers:
    input:
        utterances=ASR / "train/utterances.jsonl",
    output:
        speakers=ASR / "train/held_out.json",
    log:
        LOGS / "hold_out_speakers.log",
    benchmark:
        TIMES / "hold_out_speakers.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:hold_out_speakers"),
        share=config["asr"]["held_out_share"],
        seed=SEED,
    script:
        CALL


rule list_tuning:
    input:
        utterances=ASR / "train/utterances.jsonl",
        held_out=ASR / "train/held_out.json",
    output:
        chosen=ASR / "train/tuning.jsonl",
    log:
        LOGS / "list_tuning.log",
    benchmark:
        TIMES / "list_tuning.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:list_tuning"),
        seed=SEED,
    script:
        CALL


rule list_sequence_training:
    input:
        utterances=ASR / "train/utterances.jsonl",
    output:
        chosen=ASR / "train/smbr.jsonl",
    log:
        LOGS / "list_sequence_training.log",
    benchmark:
        TIMES / "list_sequence_training.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.selection:list_sequence_training"),
        most=config["asr"]["smbr"]["utterances"],
        seed=SEED,
    script:
        CALL
