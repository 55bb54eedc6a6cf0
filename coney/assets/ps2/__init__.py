"""The player's PS2 disc as a source of assets: an image, a folder or an install."""

SOURCE_NAME = "PS2 disc"
KERNEL_GROUPS = tuple(f"coney.assets.formats.{name}" for name in ("chains", "keys", "texels", "adpcm"))
