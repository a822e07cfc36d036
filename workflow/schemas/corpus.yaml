type: object
additionalProperties: false
properties:
  name: {type: [string, "null"], pattern: '^[^._/\\{}][^/\\{}]*$'}
  grammar: &optional_path {type: [string, "null"]}
  audio: *optional_path
  train:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [table]
      properties:
        table: {type: string}
        audio: *optional_path
        weight: {type: number, exclusiveMinimum: 0}
        trust_recognised: {type: boolean}
        other_recognisers: &other_recognisers
          type: object
          propertyNames: {type: string, pattern: '^\w+$'}
          additionalProperties: *optional_path
  test_sets:
    type: object
    # These names are those of other files that the workflow writes.
    propertyNames: {type: string, pattern: '^\w+$', not: {enum: [train, grammar, offtopic]}}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [table]
      properties:
        table: {type: string}
        truth: *optional_path
        audio: *optional_path
        other_recognisers: *other_recognisers
  speaker_pattern: {type: string, format: regex}
  source: {type: string}
  demo:
    type: object
    additionalProperties: false
    properties:
      prompts: {type: [integer, "null"], minimum: 4}
      train: &size
        type: object
        additionalProperties: false
        properties:
          recordings: {type: integer, minimum: 1}
          voices: {type: integer, minimum: 1}
      st2: *size
      st3: *size
