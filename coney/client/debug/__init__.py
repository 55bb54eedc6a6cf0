"""The debug menus: one model of pages, a front end for a pad, and an overlay for a mouse."""
