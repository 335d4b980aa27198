"""The batch API and the model API that a trial talks to."""
