$defs:
  count: {type: integer, minimum: 1}
  epochs: {type: integer, minimum: 0}
  positive: {type: number, exclusiveMinimum: 0}
  counts: {type: array, minItems: 1, items: {$ref: "#/$defs/count"}}
  names: {type: array, uniqueItems: true, items: {type: string, minLength: 1}}
  preset:
    type: object
    additionalProperties: false
    properties:
      members: {$ref: "#/$defs/count"}
      memory_mb: {$ref: "#/$defs/count"}
      minutes: {$ref: "#/$defs/count"}
      attention:
        type: object
        additionalProperties: false
        properties:
          embedding: {$ref: "#/$defs/count"}
          states: {$ref: "#/$defs/count"}
          hidden: {$ref: "#/$defs/count"}
          remembered_prompts: {type: integer, minimum: 2}
          atm_epochs: {$ref: "#/$defs/count"}
          prompt_attention_epochs: {$ref: "#/$defs/epochs"}
          joint_epochs: {$ref: "#/$defs/epochs"}
          learning_rate: {$ref: "#/$defs/positive"}
          batch: {$ref: "#/$defs/count"}
      grid:
        type: object
        additionalProperties: false
        properties:
          embedding: {$ref: "#/$defs/count"}
          side: {$ref: "#/$defs/count"}
          stem: {$ref: "#/$defs/count"}
          widths: {$ref: "#/$defs/counts"}
          depths: {$ref: "#/$defs/counts"}
          block: {enum: [basic, bottleneck]}
          epochs: {$ref: "#/$defs/count"}
          learning_rate: {$ref: "#/$defs/positive"}
          batch: {$ref: "#/$defs/count"}

type: object
additionalProperties: false
properties:
  held_out:
    type: object
    additionalProperties: false
    properties:
      unseen_share: {type: number, exclusiveMinimum: 0, maximum: 0.4}
      speaker_share: {type: number, minimum: 0, maximum: 0.5}
  default:
    type: object
    additionalProperties: false
    properties:
      encoders:
        type: array
        minItems: 1
        uniqueItems: true
        items:
          type: object
          additionalProperties: false
          required: [model]
          properties:
            model: {type: string, minLength: 1}
            prompt_prefix: {type: string}
            response_prefix: {type: string}
      max_answers: {$ref: "#/$defs/count"}
      misheard_share: {type: number, minimum: 0, maximum: 1}
      negatives: {$ref: "#/$defs/count"}
      penalty: {$ref: "#/$defs/positive"}
  robustness:
    type: object
    additionalProperties: false
    properties:
      word_error_rate: {type: number, minimum: 0, maximum: 1}
      other_corpora: {$ref: "#/$defs/names"}
  translation:
    type: object
    additionalProperties: false
    properties:
      model: {type: string, minLength: 1}
      languages: {$ref: "#/$defs/names"}
      max_prompts: {$ref: "#/$defs/count"}
  paper:
    type: object
    additionalProperties: false
    properties:
      run: {$ref: "#/$defs/names"}
      systems:
        type: object
        propertyNames: {pattern: "^(?!default$)[a-z0-9-]+$"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [network, sizes]
          properties:
            network: {type: string, pattern: "^\\w+:\\w+$"}
            sizes: {enum: [attention, grid]}
            prompt_dropout: {type: boolean}
            eda: {type: boolean}
            back_translation: {type: boolean}
            channels: {$ref: "#/$defs/count"}
            idf: {type: boolean}
            options: {type: object} # for a network of your own
      preset: {enum: [small, paper]}
      presets:
        type: object
        additionalProperties: false
        properties:
          small: {$ref: "#/$defs/preset"}
          paper: {$ref: "#/$defs/preset"}
