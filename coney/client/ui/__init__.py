"""What is drawn over the scene: the HUD and the menus."""
