"""The speeds, in metres a second, from which an ordinary body counts as being in each gait."""

WALKING, JOGGING, RUNNING, SPRINTING = 1.607, 3.243, 6.329, 9.023
