type: object
additionalProperties: false
properties:
  resamples: {type: integer, minimum: 100, maximum: 100000}
  adult_age: {type: integer, minimum: 1}
  referral_shares:
    type: array
    items: {type: number, minimum: 0, exclusiveMaximum: 1}
  published:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [set, system, Dfull, source]
      properties:
        set: {type: string}
        system: {type: string}
        Dfull: {type: number, minimum: 0}
        source: {type: string}
  report:
    type: object
    additionalProperties: false
    properties:
      mistakes: {type: integer, minimum: 0, maximum: 10000}
      recordings: {type: integer, minimum: 0, maximum: 200}
