uniform sampler2DArray textures;
uniform sampler2D letters;
uniform vec3 extent;

in vec2 share;
flat in vec4 form;
flat in vec4 numbers;
flat in vec4 first;
flat in vec4 second;
out vec4 colour;

const float BOX = 0.0, ARC = 1.0, TRIANGLE = 2.0, TEXT = 3.0, DISC = 5.0;

// How much of the pixel is covered, given its distance inside an edge.
float covered(float inside) {
    return clamp(inside * extent.z + 0.5, 0.0, 1.0);
}

void main() {
    vec2 point = (share - 0.5) * form.zw;
    vec2 uv = mix(numbers.xy, numbers.zw, share);
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    vec3 edges = vec3(share, 1.0 - share.x - share.y);
    edges /= fwidth(edges);
    colour = first;
    if (form.x == BOX) {
        float radius = min(numbers.x, min(form.z, form.w) / 2.0);
        vec2 past = abs(point) - form.zw / 2.0 + radius;
        float inside = radius - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
        colour = mix(first, second, clamp(mix(share.y, share.x, numbers.z), 0.0, 1.0));
        colour.a *= covered(inside) - (numbers.y > 0.0 ? covered(inside - numbers.y) : 0.0);
    } else if (form.x == ARC) {
        float radius = length(point), inside = form.z / 2.0 - radius;
        float turn = abs(mod(atan(point.x, -point.y) - numbers.x + 3.1415927, 6.2831853) - 3.1415927);
        float within = numbers.y >= 3.1415 ? 1.0 : covered((numbers.y - turn) * radius);
        colour.a *= (covered(inside) - covered(inside - numbers.z)) * within;
    } else if (form.x == TRIANGLE) {
        colour.a *= clamp(min(edges.x, min(edges.y, edges.z)) + 0.5, 0.0, 1.0);
    } else if (form.x == TEXT) {
        vec2 ink = textureLod(letters, uv, 0.0).rg;
        float cover = ink.r + (1.0 - ink.r) * ink.g * form.y;
        colour *= vec4(vec3(ink.r / max(cover, 1e-4)), cover);
    } else {
        colour *= textureGrad(textures, vec3(uv, form.y), uv_across, uv_down);
        if (form.x == DISC) colour.a *= covered(form.z / 2.0 - length(point));
    }
}
