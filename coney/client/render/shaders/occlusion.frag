// How open each pixel's surroundings are, judged from depths alone.
#include "frame.glsl"
#include "filter.glsl"

uniform sampler2D depths;

const int TAPS = 10;
const float REACH = 0.7;  // metres

vec3 seen_at(ivec2 texel) {
    ivec2 size = textureSize(depths, 0);
    texel = clamp(texel, ivec2(0), size - 1);
    float share = min(texelFetch(depths, texel, 0).r / lens.w, 1.0);
    float depth = lens.z * fog.x / (fog.x - share * (fog.x - lens.z));
    return vec3(((vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0) * lens.xy, 1.0) * depth;
}

// The step to whichever neighbour is more likely on the same surface.
vec3 slope(ivec2 texel, ivec2 axis, vec3 middle) {
    vec3 after = seen_at(texel + axis) - middle, before = middle - seen_at(texel - axis);
    return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
    ivec2 size = textureSize(depths, 0);
    ivec2 texel = clamp(ivec2(uv * vec2(size)), ivec2(1), size - 2);
    vec3 middle = seen_at(texel);
    vec3 normal = normalize(cross(slope(texel, ivec2(0, 1), middle), slope(texel, ivec2(1, 0), middle)));
    float pixels = min(REACH / (2.0 * lens.y * middle.z), 0.12) * float(size.y);
    // The taps turn through a 2 x 2 pattern, which finish.frag averages away.
    ivec2 pattern = ivec2(gl_FragCoord.xy) & 1;
    float start = float(pattern.x + 2 * pattern.y) / 4.0, closed = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = float(tap) * 2.39996 + start * 6.2831853;
        vec2 offset = vec2(cos(angle), sin(angle)) * pixels * (float(tap) + 0.5 + start) / float(TAPS);
        vec3 toward = seen_at(texel + ivec2(offset)) - middle;
        float gap = length(toward) + 1e-4;
        closed += max(0.0, dot(normal, toward) / gap - 0.15) * clamp(2.0 - gap / REACH * 1.4, 0.0, 1.0);
    }
    float nearness = clamp(3.0 - middle.z / 15.0, 0.0, 1.0);
    colour = vec4(vec3(max(0.45, 1.0 - 1.9 * nearness * closed / float(TAPS))), 1.0);
}
