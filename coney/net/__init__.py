"""Wire formats, transports, the server, and the client's prediction and interpolation."""
