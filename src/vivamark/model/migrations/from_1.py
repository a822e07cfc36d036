"""From format 1, which release 0.1.0 wrote, to format 2."""

from vivamark.model.migrations.draft import Draft, Step

_EDIT_FEATURES = """
    words disfluent_words edits edit_share replaced missing extra right_at_start right_at_end
    letter_distance phone_edits phones_missing phones_gained holds_response foreign_words
    foreign_pairs key_word_absent key_words_absent
"""
_CHANNEL_FEATURES = """
    words_correct words_wrong_language words_wrong_meaning phones_correct phones_wrong_language
    phones_wrong_meaning new_error words_odds words_odds_known words_odds_new phones_odds_known
    phones_odds_new words_least phones_least least_doubt most_doubt least_loss any_doubt
"""
_MEASURES = {
    "single": ["text"],
    "fused": ["text", "disagreement"],
    "acoustic": ["expected", "posterior", "ratio", "confidence", "min_phone_duration"],
}
_KNOWLEDGE_NAMES = {
    "recogniser": "word_channel",
    "ear": "phone_channel",
    "learner": "error_channel",
    "usage": "trigrams",
}
_PAIR_FEATURES = """
    raw centred whitened predicted_response predicted_prompt closing_match opening_match
    prompt_match prompt_mass response_match response_mass rarest_match
"""
_CONDITIONS = 5
_TEXT_FEATURES = "raw_mean raw_spread centred_mean centred_spread distance"


def _grader(draft: Draft) -> None:
    stored = draft.read_json("grader.json")
    stored["features"] = [
        *(f"edit_{name}" for name in _EDIT_FEATURES.split()),
        *(f"channel_{name}" for name in _CHANNEL_FEATURES.split()),
    ]
    stored["calibrators"] = {
        kind: {
            "weights": dict(zip(_MEASURES[kind], old["weights"], strict=True)),
            "usual": dict(zip(_MEASURES[kind], old["usual"], strict=True)),
            "bias": old["bias"],
        }
        for kind, old in stored.pop("weighings").items()
    }
    draft.write_json("grader.json", stored)
    knowledge = draft.read_json("knowledge.json")
    renamed = {_KNOWLEDGE_NAMES.get(name, name): part for name, part in knowledge.items()}
    draft.write_json("knowledge.json", renamed)
    draft.write_json("pronunciations.json", {})  # it kept none, so the installed ones serve


def _detector(draft: Draft) -> None:
    description = draft.read_json("detector.json")
    encoders = range(len(description["encoders"]))

    def of_each_encoder(names: str) -> list[str]:
        return [f"{number}.{name}" for number in encoders for name in names.split()]

    of_a_text = ["length", "usual_overlap", *of_each_encoder(_TEXT_FEATURES)]
    description["features"] = [
        "overlap",
        *of_each_encoder(_PAIR_FEATURES),
        *(f"{side}.{name}" for side in ("prompt", "response") for name in of_a_text),
    ]
    draft.write_json("detector.json", description)


def _recogniser(draft: Draft) -> None:
    """Its one weight for each kind of evidence holds in every condition of a recording."""
    settings = draft.read_json("settings.json")
    for search in ("open_weights", "prompted_weights"):
        settings[search] = {
            name: [weight] * _CONDITIONS for name, weight in settings[search].items()
        }
    settings["trim"] = False  # it was trained with the silence around the speech
    draft.write_json("settings.json", settings)


STEPS: dict[str, Step] = {"grader": _grader, "offtopic": _detector, "asr": _recogniser}
