#include "frame.glsl"

layout(location = 0) in vec4 centre;
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 down;
layout(location = 3) in vec4 paint;

out vec2 place;
flat out vec3 form;  // shape, an arc's inner radius and sweep
flat out vec4 shade;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    form = vec3(centre.w, across.w, down.w);
    shade = paint;
    gl_Position = cameras[MAIN_CAMERA] * vec4(centre.xyz + across.xyz * place.x + down.xyz * place.y, 1.0);
}
