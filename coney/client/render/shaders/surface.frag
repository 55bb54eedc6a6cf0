#include "frame.glsl"

uniform sampler2DArray textures;
uniform vec2 alphas;

centroid in vec4 shade;
in vec4 place;
out vec4 colour;

#ifdef SHADOWED
uniform sampler2DShadow shadow_map;
in vec3 in_sun;

float shadow() {
    vec2 texel = 0.7 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++)
        lit += texture(shadow_map, in_sun + vec3((vec2(tap & 1, tap >> 1) * 2.0 - 1.0) * texel, -0.0002)) / 4.0;
    // Scenery casts nothing, so a shadow ends 5 m from its owner instead of falling through the floor.
    float near = texture(shadow_map, in_sun - vec3(0.0, 0.0, 0.057));
    vec3 edge = abs(in_sun - 0.5);
    return (1.0 - lit) * near * clamp((0.5 - max(edge.x, max(edge.y, edge.z))) * 12.0, 0.0, 1.0);
}
#endif

void main() {
    colour = texture(textures, place.xyz) * shade;
#ifdef SHADOWED
    colour.rgb *= 1.0 - 0.55 * shadow();
#endif
#ifdef TESTED
    if (colour.a < alphas.x || colour.a >= alphas.y) discard;
#endif
    float clearness = clamp(place.w, 0.0, 1.0);
#ifdef GLOW_ONLY
    colour.rgb *= clearness;
#else
    colour.rgb = tinted(mix(fog_colour.rgb, colour.rgb, clearness));
#endif
}
