$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  folds: {type: integer, minimum: 2}
  min_speakers: {type: integer, minimum: 1}
  operating_point:
    type: object
    additionalProperties: false
    properties:
      min_accepted: &share {type: number, minimum: 0, maximum: 1}
      min_rejected: *share
  controls:
    type: array
    uniqueItems: true
    items: {enum: [prompt-only, other-recogniser, new-prompts]}
  judge:
    type: object
    additionalProperties: false
    properties:
      weights: {type: [string, "null"]}
      training:
        type: object
        additionalProperties: false
        properties:
          epochs: &count {type: integer, minimum: 1}
          steps_an_epoch: *count
          learning_rate: {type: number, exclusiveMinimum: 0}
          rank: *count
          tagger: {type: string, minLength: 1}
  vectors:
    type: object
    additionalProperties: false
    properties:
      word2vec: &trained
        type: object
        additionalProperties: false
        properties:
          vector_size: *count
          window: *count
          epochs: *count
      doc2vec: *trained
      general:
        type: object
        additionalProperties: false
        properties:
          source: {type: string, minLength: 1}
  paper:
    type: object
    additionalProperties: false
    properties:
      embeddings: {type: array, uniqueItems: true, items: {enum: [word2vec, doc2vec, general]}}
      distances: {type: array, uniqueItems: true, minItems: 1, items: {type: string}}
      k: {type: integer, minimum: 2}
      hidden_layers: {type: array, minItems: 1, items: {type: array, items: *count}}
      steps: *count
      learning_rate: {type: number, exclusiveMinimum: 0}
      tune_on: {type: [string, "null"]}
