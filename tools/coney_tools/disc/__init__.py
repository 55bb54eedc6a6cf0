"""What the commands that work on a disc share."""
