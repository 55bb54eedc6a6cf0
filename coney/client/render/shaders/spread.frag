// A nine-texel binomial blur along one axis, in five filtered taps.
#include "filter.glsl"

uniform vec2 stride;

void main() {
    vec3 near = picture_at(uv + 1.3846 * stride) + picture_at(uv - 1.3846 * stride);
    vec3 far = picture_at(uv + 3.2308 * stride) + picture_at(uv - 3.2308 * stride);
    colour = vec4(0.2270 * picture_at(uv) + 0.3162 * near + 0.0703 * far, 1.0);
}
