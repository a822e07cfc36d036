# The top level. Every other file here is the schema of the section that has its name.
type: object
additionalProperties: false
properties:
  data: {type: [string, integer, "null"]}
  seed: {type: integer, minimum: 0, maximum: 2147483647}
  gpu: {type: boolean}
