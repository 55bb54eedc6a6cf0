"""The pages of the debug menus. Both front ends show the same ones."""
