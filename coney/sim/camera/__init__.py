"""The follow camera. Each player steps his own, and the server sees only the angles that he sends."""

KERNEL_GROUPS = ("coney.sim.camera.follow",)
