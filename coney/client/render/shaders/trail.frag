#include "filter.glsl"

uniform float opacity;

void main() {
    colour = vec4(picture_at(uv), opacity);
}
