"""Wire formats, transports, the server, and the client's prediction and interpolation."""

SERVER_GROUPS = ("coney.net.frames", "coney.net.serving")
CLIENT_GROUPS = ("coney.net.frames", "coney.net.receiving")
KERNEL_GROUPS = (*SERVER_GROUPS, *CLIENT_GROUPS, "coney.net.drawing")
