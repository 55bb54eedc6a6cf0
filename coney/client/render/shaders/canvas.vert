layout(location = 0) in vec4 corner;  // and the first side
layout(location = 1) in vec4 side;  // the second side, the form, and one number
layout(location = 2) in vec4 given;
layout(location = 3) in vec4 first_colour;
layout(location = 4) in vec4 second_colour;

uniform vec3 extent;  // width, height, pixels in a unit

out vec2 share;  // 0 to 1 along each side
flat out vec4 form;  // the form, one number, and the sides' lengths
flat out vec4 numbers;
flat out vec4 first;
flat out vec4 second;

void main() {
    vec2 size = vec2(length(corner.zw), length(side.xy));
    share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // A shape gets a pixel's margin for its soft edge.
    if (side.z < 3.0) share += (share * 2.0 - 1.0) / max(size * extent.z, 0.01);
    vec2 point = corner.xy + corner.zw * share.x + side.xy * share.y;
    gl_Position = vec4((point / extent.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    form = vec4(side.zw, size);
    numbers = given;
    first = first_colour;
    second = second_colour;
}
