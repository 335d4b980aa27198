"""What changed between trials: of two releases, two models or two stored runs."""
