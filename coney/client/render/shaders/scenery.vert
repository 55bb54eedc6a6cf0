#include "vertex.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 uv;
layout(location = 2) in vec4 prelit;
layout(location = 3) in vec4 material;
layout(location = 4) in vec4 flicker;

void main() {
    int channel = int(flicker.a);
    vec3 light = (prelit.rgb + flicker.rgb * flickers[channel >> 2][channel & 3]) / 128.0;
    emit(position, uv, light + world_ambient.rgb * material.a, vec4(material.rgb, prelit.a) / 255.0, fog.y);
}
