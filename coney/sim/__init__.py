"""The state arrays and the step: collision, locomotion, combat, AI and objects."""
