"""The built-in sounds and score, all synthesised."""
