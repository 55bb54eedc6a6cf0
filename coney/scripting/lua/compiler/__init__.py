"""Source text to prototypes: the same ones, instruction for instruction, as the reference compiler's."""
