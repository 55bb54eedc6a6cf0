// The start of every fragment shader of the post chain.
uniform sampler2D picture;

in vec2 uv;
out vec4 colour;

vec3 picture_at(vec2 point) {
    return textureLod(picture, point, 0.0).rgb;
}
