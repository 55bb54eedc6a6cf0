"""Players' own characters: any rigged glTF humanoid, fitted to the game's skeleton."""
