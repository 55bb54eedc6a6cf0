"""The small original game that plays with no disc, made by generators from small data files."""
