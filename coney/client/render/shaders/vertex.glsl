// The end of every vertex shader that feeds surface.frag.
#include "frame.glsl"

uniform int camera;

centroid out vec4 shade;
out vec4 place;  // u, v, layer, and how clear of fog it is
#ifdef SHADOWED
out vec3 in_sun;
#endif

// Both passes over a mesh, and its second layer, must meet at exactly one depth.
invariant gl_Position;

void emit(vec3 position, vec3 uv, vec3 light, vec4 material, float fog_slope) {
    gl_Position = cameras[camera] * vec4(position, 1.0);
    // The console clamps, multiplies by the material, and truncates to 128ths.
    shade = vec4(floor(min(light, 1.0) * material.rgb * 128.0 + 0.01) / 128.0, material.a);
    place = vec4(uv, camera == MAIN_CAMERA ? (fog.x - gl_Position.w) * fog_slope : 1.0);
#ifdef SHADOWED
    in_sun = (cameras[SUN_CAMERA] * vec4(position, 1.0)).xyz * 0.5 + 0.5;
#endif
}
