"""The `coney-tools` command. The engine never imports this package."""
