SndCfgMusicInfo("music/rumble_theme", 2000, 1)
