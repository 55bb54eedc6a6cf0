"""Window, input, drawing and sound. The only package that imports SDL or OpenGL."""
