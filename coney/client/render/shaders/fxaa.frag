// Timothy Lottes's FXAA, in its short form: find the edge's direction from four corners, and average along it.
#include "filter.glsl"

float luma(vec3 light) {
    return dot(light, vec3(0.299, 0.587, 0.114));
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    vec3 middle = picture_at(uv);
    vec4 corners;
    for (int corner = 0; corner < 4; corner++)
        corners[corner] = luma(picture_at(uv + (vec2(corner & 1, corner >> 1) - 0.5) * texel));
    float least = min(luma(middle), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float most = max(luma(middle), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    vec2 edge = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    colour = vec4(middle, 1.0);
    if (most - least < max(0.03, 0.125 * most) || dot(edge, edge) < 1e-8) return;
    edge = normalize(edge);
    vec2 far = clamp(edge / (4.0 * min(abs(edge.x), abs(edge.y)) + 1e-4), -2.0, 2.0) * texel;
    vec3 narrow = (picture_at(uv + edge * texel * 0.5) + picture_at(uv - edge * texel * 0.5)) / 2.0;
    vec3 wide = narrow / 2.0 + (picture_at(uv + far * 2.0) + picture_at(uv - far * 2.0)) / 4.0;
    colour.rgb = luma(wide) < least || luma(wide) > most ? narrow : wide;
}
