// What is the same for a whole frame. lens.py fills it.
layout(std140, row_major) uniform Frame {
    mat4 cameras[5];
    vec4 fog_colour;
    vec4 tint;
    vec4 fog;  // the far plane; one over the fog's depth for the world, and for humans
    vec4 lens;  // the view's half extents at 1 m; the near plane; the depth value of the far plane
    vec4 world_ambient;
    vec4 object_ambient;
    vec4 sun_directions[3];
    vec4 sun_colours[3];
    vec4 flickers[8];
};

const int MAIN_CAMERA = 0;
const int SUN_CAMERA = 4;

// The level's tint is a flat quad over the picture. Tinting each layer instead comes to the same, and saves a pass.
vec3 tinted(vec3 colour) {
    return mix(colour, tint.rgb, tint.a);
}
