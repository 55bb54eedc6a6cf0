"""The asset store, its sources, and the engine's own types."""
