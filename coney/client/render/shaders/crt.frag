// A television: the console's averaging of each line with the next, then scan lines and an aperture grille.
#include "filter.glsl"

void main() {
    float lines = float(textureSize(picture, 0).y);
    vec3 light = (picture_at(uv + vec2(0.0, 0.5 / lines)) + picture_at(uv - vec2(0.0, 0.5 / lines))) / 2.0;
    // A field has half of the lines. With too few pixels to show them they would only beat, so they fade out.
    float depth = 0.3 * smoothstep(1.0, 1.6, 1.0 / (fwidth(uv.y) * lines));
    light *= 1.0 + depth * cos(uv.y * lines * 3.1415927) * (1.0 - 0.6 * light);
    vec3 grille = vec3(equal(ivec3(0, 1, 2), ivec3(int(gl_FragCoord.x) % 3)));
    vec2 edge = uv * (1.0 - uv) * 4.0;
    colour = vec4(light * (0.96 + 0.24 * grille) * pow(edge.x * edge.y, 0.06), 1.0);
}
