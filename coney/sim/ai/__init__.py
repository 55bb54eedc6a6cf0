"""Computer players: brains, gangs' tactics, paths, and the pad that plays a client."""
