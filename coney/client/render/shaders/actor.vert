// Skins any figure or model. The draw's base vertex names the instance, so one call covers different meshes.
#include "vertex.glsl"

uniform usamplerBuffer vertices;
uniform samplerBuffer parts;
uniform samplerBuffer bones;

const int VERTEX_BITS = 19;
const int LIT_AS_WORLD = -1;

uvec4 bytes_of(uint word) {
    return (uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u;
}

mat3x4 bone_at(int row) {
    return mat3x4(texelFetch(bones, row), texelFetch(bones, row + 1), texelFetch(bones, row + 2));
}

void main() {
    int part = gl_VertexID >> VERTEX_BITS;
    ivec4 head = ivec4(texelFetch(parts, 2 * part));  // first vertex, texture layer, first row of bones, lamps
    int texel = 3 * (head.x + gl_VertexID - (part << VERTEX_BITS));
    uvec4 first = texelFetch(vertices, texel);
    uvec4 second = texelFetch(vertices, texel + 1);
    uvec4 third = texelFetch(vertices, texel + 2);

    ivec4 rows = head.z + 3 * ivec4(bytes_of(second.w));
    vec4 weights = vec4((third.zzww >> uvec4(0u, 16u, 0u, 16u)) & 65535u);
    weights /= dot(weights, vec4(1.0));
    mat3x4 skin = bone_at(rows.x) * weights.x + bone_at(rows.y) * weights.y;
    skin += bone_at(rows.z) * weights.z + bone_at(rows.w) * weights.w;
    vec3 position = vec4(uintBitsToFloat(first.xyz), 1.0) * skin;
    vec3 normal = vec4(uintBitsToFloat(second.xyz), 0.0) * skin;
    normal *= inversesqrt(dot(normal, normal) + 1e-12);

    vec4 prelit = vec4(bytes_of(first.w));
    vec3 light = prelit.rgb / 128.0;
    if (head.w >= 0) {
        light += object_ambient.rgb;
        for (int sun = 0; sun < 3; sun++)
            light += sun_colours[sun].rgb * max(0.0, -dot(normal, sun_directions[sun].xyz));
    } else if (head.w == LIT_AS_WORLD) {
        light += world_ambient.rgb;
    }
    for (int row = head.z - 2 * head.w; row < head.z; row += 2) {
        vec4 lamp = texelFetch(bones, row);
        vec4 colour = texelFetch(bones, row + 1);
        vec3 toward = lamp.xyz - position;
        float gap = length(toward) + 1e-6;
        light += colour.rgb * (colour.a * max(0.0, dot(normal, toward) / gap) * max(0.0, 1.0 - gap * lamp.w));
    }
    vec4 material = texelFetch(parts, 2 * part + 1) * vec4(1.0, 1.0, 1.0, prelit.a / 255.0);
    emit(position, vec3(uintBitsToFloat(third.xy), head.y), light, material, head.w >= 0 ? fog.z : fog.y);
}
