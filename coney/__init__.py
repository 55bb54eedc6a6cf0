"""An engine for The Warriors (PS2, 2005), played from your own disc, alone or online."""
