"""What the commands for overrides and texture packs share."""
