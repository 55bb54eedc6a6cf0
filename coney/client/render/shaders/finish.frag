#include "filter.glsl"

uniform sampler2D occlusion;
uniform sampler2D halo;
uniform sampler3D grade;
uniform vec2 strengths;  // of bloom, and of chromatic aberration

void main() {
    vec3 light = picture_at(uv);
#ifdef FRINGED
    vec2 shift = (uv - 0.5) * length(uv - 0.5) * 0.02 * strengths.y;
    light.rb = vec2(picture_at(uv - shift).r, picture_at(uv + shift).b);
#endif
#ifdef OCCLUDED
    vec2 texel = 0.5 / vec2(textureSize(occlusion, 0));
    float open = 0.0;
    for (int tap = 0; tap < 4; tap++)
        open += textureLod(occlusion, uv + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) * texel, 0.0).r / 4.0;
    light *= open;
#endif
#ifdef BLOOMING
    light += (1.0 - light) * min(textureLod(halo, uv, 0.0).rgb * 0.9 * strengths.x, 1.0);
#endif
#ifdef GRADED
    float side = float(textureSize(grade, 0).x);
    light = textureLod(grade, (light * (side - 1.0) + 0.5) / side, 0.0).rgb;
#endif
    colour = vec4(light, 1.0);
}
