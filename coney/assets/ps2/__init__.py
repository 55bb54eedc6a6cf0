"""The player's PS2 disc as a source of assets: an image, a folder or an install."""

KERNEL_GROUPS = tuple(f"coney.assets.formats.{name}" for name in ("chains", "keys", "texels", "adpcm"))
