CfgRumbleArena(102, 0, {12, 14, 2})
