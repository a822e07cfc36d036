"""The workflow's jobs that train and measure the recogniser."""
