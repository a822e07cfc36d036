# The paper's sizes and its nine languages. Needs a GPU. Name it after a recipe's config.yaml.

gpu: true
offtopic:
  translation:
    model: facebook/m2m100_418M
    languages: [ar, fr, de, el, he, hi, ja, ko, ru]
    max_prompts: 5000
  paper:
    preset: paper
