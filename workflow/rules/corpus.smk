from vivamark.corpus.layout import corpus_layout
from vivamark.workflow.recordings import recordings_digest

with plain_errors():
    LAYOUT = corpus_layout(config["corpus"], DATA)

DEMO = CORPUS == "demo"
GRADED = bool(LAYOUT.train)
SPEECH = any(part.audio for part in LAYOUT.train)
PRESENT_SETS = TEST_SETS if DEMO else LAYOUT.present_sets
TRAINING_SOURCES = {
    Path(entry["table"]).stem: {
        "weight": entry.get("weight", 1.0),
        "trust_recognised": entry.get("trust_recognised", True),
    }
    for entry in config["corpus"]["train"]
}


def nbest_table(set):
    """The hypotheses that are graded: our recogniser's, or else the corpus's RecResult."""
    return WORK / (f"asr/{set}.nbest.tsv" if SPEECH else f"corpus/{set}.given.nbest.tsv")


def other_recognisers(set):
    """The n-best tables of the other recognisers that the recipe names for a set."""
    names = [name for part in corpus_parts(set) for name in part.present_recognisers]
    return {name: WORK / f"corpus/{set}.other-{name}.nbest.tsv" for name in names}


def corpus_parts(set):
    return LAYOUT.train if set == "train" else [LAYOUT.test_sets[set]]


def present_parts(set):
    """The parts of a set. If files that it needs are missing, the workflow ends and names them."""
    absent = [path for part in corpus_parts(set) for path in part.absent_files()]
    if absent and not DEMO:
        sys.exit(f"\nThe set {set} cannot be read. {LAYOUT.absence(absent)}\n")
    return corpus_parts(set)


def present_grammar(wildcards):
    if not (DEMO or LAYOUT.grammar.exists()):
        sys.exit(f"\n{LAYOUT.absence([LAYOUT.grammar])}\n")
    return LAYOUT.grammar


def audio_folder(part):
    return str(part.audio) if part.audio else None


def changed_recordings(set):
    return [recordings_digest(part.table, part.audio, DEMO) for part in corpus_parts(set)]


def parts_heard_by(wildcards):
    return [
        part for part in present_parts(wildcards.set) if wildcards.name in part.present_recognisers
    ]


def check_corpus():
    """Runs before the first job, so that no training starts on a corpus that would fail later."""
    from vivamark.corpus.check import require_sound

    if GRADED and not DEMO:
        with plain_errors():
            for line in require_sound(LAYOUT):
                logger.warning(line)


onstart:
    check_corpus()


# Snakemake runs no handlers of a module.
if IS_SCHEDULER and IS_MODULE:
    check_corpus()


rule prepare_grammar:
    input:
        source=present_grammar,
    output:
        table=WORK / "corpus/grammar.tsv",
    log:
        LOGS / "prepare_grammar.log",
    benchmark:
        TIMES / "prepare_grammar.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("corpus.grammar:prepare_grammar"),
    script:
        CALL


rule prepare_training:
    input:
        tables=lambda _: [part.table for part in present_parts("train")],
    output:
        responses=WORK / "corpus/train.tsv",
        given=WORK / "corpus/train.given.nbest.tsv",
    log:
        LOGS / "prepare_training.log",
    benchmark:
        TIMES / "prepare_training.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("corpus.prepare:prepare_training"),
        audio=[audio_folder(part) for part in LAYOUT.train],
        speaker_pattern=lambda _: config["corpus"]["speaker_pattern"],
        recordings=lambda _: changed_recordings("train"),
    script:
        CALL


rule prepare_test_set:
    input:
        table=lambda wildcards: present_parts(wildcards.test_set)[0].table,
    output:
        responses=WORK / "corpus/{test_set}.tsv",
        given=WORK / "corpus/{test_set}.given.nbest.tsv",
    log:
        LOGS / "prepare_test_set/{test_set}.log",
    benchmark:
        TIMES / "prepare_test_set/{test_set}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("corpus.prepare:prepare_test_set"),
        audio=lambda wildcards: audio_folder(LAYOUT.test_sets[wildcards.test_set]),
        speaker_pattern=lambda _: config["corpus"]["speaker_pattern"],
        recordings=lambda wildcards: changed_recordings(wildcards.test_set),
    script:
        CALL


rule prepare_truth:
    input:
        table=lambda wildcards: present_parts(wildcards.test_set)[0].table,
        judgements=lambda wildcards: LAYOUT.test_sets[wildcards.test_set].truth,
    output:
        truth=WORK / "corpus/{test_set}.truth.tsv",
    log:
        LOGS / "prepare_truth/{test_set}.log",
    benchmark:
        TIMES / "prepare_truth/{test_set}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("corpus.prepare:prepare_truth"),
        audio=lambda wildcards: audio_folder(LAYOUT.test_sets[wildcards.test_set]),
        speaker_pattern=lambda _: config["corpus"]["speaker_pattern"],
    script:
        CALL


rule prepare_other_recogniser:
    input:
        tables=lambda wildcards: [part.table for part in parts_heard_by(wildcards)],
        hypotheses=lambda wildcards: [
            part.other_recognisers[wildcards.name] for part in parts_heard_by(wildcards)
        ],
    output:
        nbest=WORK / "corpus/{set}.other-{name}.nbest.tsv",
    log:
        LOGS / "prepare_other_recogniser/{set}-{name}.log",
    benchmark:
        TIMES / "prepare_other_recogniser/{set}-{name}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("corpus.prepare:prepare_other_recogniser"),
        training=lambda wildcards: wildcards.set == "train",
    script:
        CALL
