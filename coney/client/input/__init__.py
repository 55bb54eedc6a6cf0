"""Everything that can work the pad: keyboard and mouse, game controllers and input scripts."""
