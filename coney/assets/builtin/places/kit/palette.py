"""The colours that pieces share."""

from coney.assets.types import Colour

SODIUM: Colour = (1.0, 0.58, 0.2)
TUNGSTEN: Colour = (1.0, 0.8, 0.5)
MERCURY: Colour = (0.62, 0.9, 0.85)
FLAME: Colour = (1.0, 0.45, 0.12)
PINK: Colour = (1.0, 0.2, 0.55)
CYAN: Colour = (0.15, 0.85, 1.0)
RED: Colour = (0.9, 0.18, 0.15)
YELLOW: Colour = (1.0, 0.82, 0.2)
GREEN: Colour = (0.25, 1.0, 0.45)
CARNIVAL = (PINK, YELLOW, CYAN, RED, GREEN, TUNGSTEN)

IRON: Colour = (0.26, 0.27, 0.3)
STEEL: Colour = (0.7, 0.72, 0.76)
PARK_GREEN: Colour = (0.25, 0.5, 0.42)
TIMBER: Colour = (0.72, 0.54, 0.38)
RUST: Colour = (0.66, 0.36, 0.24)
SOOT: Colour = (0.1, 0.1, 0.12)
