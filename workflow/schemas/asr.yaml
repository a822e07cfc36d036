type: object
additionalProperties: false
properties:
  front_end: {enum: [encoder, mfcc]}
  encoder:
    type: object
    additionalProperties: false
    properties:
      model: {type: string}
      layers: {type: array, uniqueItems: true, items: &count {type: integer, minimum: 1}}
      rescore: {type: boolean}
  extra_corpora: {type: array, items: {type: string}}
  extra_words_a_speaker: {type: [integer, "null"], minimum: 1}
  ratings: {type: [string, "null"]}
  skip_absent: {type: boolean}
  synthetic:
    type: object
    additionalProperties: false
    properties:
      sentences: {type: [string, "null"]}
      count: *count
      voices:
        type: array
        uniqueItems: true
        items: {type: string, pattern: '^(espeak|\w+-\w+-\w+)$'}
  perturbed_share: &amount {type: number, minimum: 0}
  spliced_share: *amount
  noises: {type: integer, minimum: 0}
  held_out_share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  shards: *count
  language_model:
    type: object
    additionalProperties: false
    properties:
      order: {type: integer, minimum: 1, maximum: 5}
      weights:
        type: object
        additionalProperties: false
        properties:
          transcriptions: &positive {type: number, exclusiveMinimum: 0}
          grammar: *amount
          general: *amount
      general_words: *count
      general_ngrams: {type: integer, minimum: 0}
      without_test_responses: {type: boolean}
  rescorer:
    type: object
    additionalProperties: false
    properties:
      utterances: {type: integer, minimum: 0}
      epochs: *count
      final_repeats: *count
      rank: *count
      learning_rate: *positive
  gmm:
    type: object
    additionalProperties: false
    properties:
      mono:
        type: object
        additionalProperties: false
        properties: {utterances: *count, iterations: *count, gaussians: *count}
      triphone: &tied
        type: object
        additionalProperties: false
        properties: {utterances: *count, iterations: *count, gaussians: *count, leaves: *count}
      lda_mllt: *tied
  network:
    type: object
    additionalProperties: false
    properties:
      width: *count
      dilations: {type: array, items: *count}
      dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
      ctc_weight: *amount
  cross_entropy:
    type: object
    additionalProperties: false
    properties: {epochs: *count, final_epochs: *count, learning_rate: *positive}
  smbr:
    type: object
    additionalProperties: false
    properties:
      utterances: *count
      epochs: *count
      learning_rate: *positive
      cross_entropy_weight: *amount
      lattices: &beams
        type: object
        additionalProperties: false
        properties:
          acoustic_scale: *positive
          beam: *positive
          max_active: {type: integer, minimum: 300}
          lattice_beam: *positive
  decoding:
    type: object
    additionalProperties: false
    properties:
      beams: *beams
      gmm_acoustic_scale: *positive
      candidates: {type: integer, minimum: 2}
  nbest: {type: integer, minimum: 2}
