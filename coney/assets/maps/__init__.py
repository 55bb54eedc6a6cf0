"""Players' own levels, made from glTF files."""
