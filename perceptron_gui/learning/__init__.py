"""The experiment, the trainer, the history, and what a model must provide."""
