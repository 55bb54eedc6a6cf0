"""The base, string and math libraries."""
