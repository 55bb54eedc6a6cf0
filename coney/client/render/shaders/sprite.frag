#include "frame.glsl"

uniform sampler2DArray textures;

in vec2 place;
flat in vec3 form;
flat in vec4 shade;
out vec4 colour;

const float PUFF = 0.0, CORONA = 1.0, STAR = 2.0, CHIP = 3.0, TAG = 5.0, BLOB = 6.0;

void main() {
    float radius = length(place);
    float pixel = fwidth(radius);
    float inside = max(0.0, 1.0 - radius);
    vec2 uv = place * 0.5 + 0.5, uv_across = dFdx(uv), uv_down = dFdy(uv);
    float cover;
    colour = shade;
    if (form.x == PUFF) {
        cover = smoothstep(0.0, 0.75, inside);
    } else if (form.x == BLOB) {
        cover = smoothstep(0.0, 0.45, inside);
    } else if (form.x == CORONA) {
        float core = inside * inside * inside * inside;
        core *= core;
        cover = 0.42 * inside * inside + 0.58 * core;
        colour.rgb = mix(colour.rgb, vec3(1.0), 0.8 * core);
    } else if (form.x == STAR) {
        vec2 roots = sqrt(abs(place));
        cover = max(smoothstep(0.0, 0.22, 1.0 - roots.x - roots.y), inside * inside * inside);
    } else if (form.x == CHIP) {
        cover = step(abs(place.x) * 1.6 + place.y, 0.8);
    } else if (form.x == TAG) {
        colour *= textureGrad(textures, vec3(uv, form.y), uv_across, uv_down);
        cover = clamp((form.z * 1.1 - uv.x) * 10.0, 0.0, 1.0);
    } else {
        float turn = fract(atan(place.x, place.y) / 6.2831853);
        cover = clamp(min(inside, radius - form.y) / pixel, 0.0, 1.0) * float(turn < form.z);
    }
    colour = vec4(tinted(colour.rgb), colour.a * cover);
}
