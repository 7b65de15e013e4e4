#include "cook/mesh/gltf_survey.h"

#include "base/maths.h"
#include "base/path.h"
#include "base/text.h"

#include <json.h>
#include <string.h>

enum {
    JSON_DEPTH_MAX = 128,
    COMPONENT_FLOAT = 5126,
    MODE_TRIANGLES = 4, // then strips and fans; points and lines come before
};

// These take null, or a value of the wrong type, as empty.
static json_object *member(json_object *object, const char *key) {
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

static size_t length_of(json_object *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static json_object *item(json_object *list, size_t place) {
    return place < length_of(list) ? json_object_array_get_idx(list, place) : NULL;
}

static const char *text_of(json_object *value) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

static size_t number_of(json_object *value, size_t otherwise) {
    int64_t number = json_object_get_int64(value);
    return value ? (size_t)EAR_MIN((uint64_t)number, UINT32_MAX) : otherwise;
}

// The item of one of the file's lists whose number is `reference`.
static json_object *follow(json_object *top, const char *list, json_object *reference) {
    return item(member(top, list), number_of(reference, SIZE_MAX));
}

static bool find_glb_json(ear_mesh_source *source, const char **text, size_t *size) {
    ear_cursor in = {.data = (const uint8_t *)source->bytes, .size = source->size, .offset = 4};
    uint32_t version = ear_get_u32(&in), whole = ear_get_u32(&in);
    *size = ear_get_u32(&in);
    ear_get_u32(&in);
    *text = ear_get_bytes(&in, *size);
    if (version == 1)
        return EAR_FAIL_MESH(source, "it is glTF 1; export it as glTF 2.0");
    return (!in.failed && whole <= source->size) ||
           EAR_FAIL_MESH(source, "it is cut short, at %zu bytes; export or copy it again",
                         source->size);
}

static json_object *parse(ear_mesh_source *source, const char *text, size_t size) {
    json_tokener *tokener = json_tokener_new_ex(JSON_DEPTH_MAX);
    if (!tokener) {
        (void)EAR_FAIL_MEMORY(source->report);
        return NULL;
    }
    json_object *top = json_tokener_parse_ex(tokener, text, (int)size);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    if (!top)
        (void)EAR_FAIL_MESH(source, "it is not glTF (%s); export it again",
                            error == json_tokener_continue ? "its JSON ends early"
                                                           : json_tokener_error_desc(error));
    json_tokener_free(tokener);
    return top;
}

static bool check_extensions(ear_mesh_source *source, json_object *top) {
    json_object *required = member(top, "extensionsRequired");
    for (size_t i = 0; i < length_of(required); i++) {
        const char *name = text_of(item(required, i));
        if (strstr(name, "_meshopt_compression"))
            return EAR_FAIL_MESH(source,
                                 "it is compressed with %s, which cannot be read; export it "
                                 "without compression, or run: gltfpack -i IN -o OUT.glb -noq -km",
                                 name);
    }
    return text_of(member(member(top, "asset"), "version"))[0] == '2' ||
           EAR_FAIL_MESH(source, "it is not glTF 2.0; export it as that");
}

static int hex_value(char digit) {
    static const char digits[] = "0123456789abcdef";
    const char *found = digit ? strchr(digits, ear_lower(digit)) : NULL;
    return found ? (int)(found - digits) : -1;
}

static void decode_uri(char *path, const char *uri) {
    size_t length = 0;
    for (; *uri && length + 1 < EAR_PATH_MAX; uri++) {
        bool is_escape = *uri == '%' && hex_value(uri[1]) >= 0 && hex_value(uri[2]) >= 0;
        path[length++] = (char)(is_escape ? 16 * hex_value(uri[1]) + hex_value(uri[2]) : *uri);
        uri += is_escape ? 2 : 0;
    }
    path[length] = '\0';
}

static bool list_buffers(ear_mesh_source *source, json_object *top) {
    json_object *buffers = member(top, "buffers");
    for (size_t i = 0; i < length_of(buffers); i++) {
        const char *uri = text_of(member(item(buffers, i), "uri"));
        char path[EAR_PATH_MAX];
        decode_uri(path, uri);
        size_t size = number_of(member(item(buffers, i), "byteLength"), 0);
        if (uri[0] && strncmp(uri, "data:", 5) != 0 && !ear_add_companion(source, uri, path, size))
            return false;
    }
    return true;
}

static bool count_primitive(ear_mesh_source *source, json_object *top, json_object *primitive) {
    json_object *positions =
        follow(top, "accessors", member(member(primitive, "attributes"), "POSITION"));
    json_object *indices = follow(top, "accessors", member(primitive, "indices"));
    size_t mode = number_of(member(primitive, "mode"), MODE_TRIANGLES);
    if (!positions || mode < MODE_TRIANGLES)
        return true;
    if (number_of(member(positions, "componentType"), 0) != COMPONENT_FLOAT)
        return EAR_FAIL_MESH(source, "its positions are quantised, which cannot be read; export "
                                     "them as floats, or run: gltfpack -i IN -o OUT.glb -noq -km");
    size_t corners = number_of(member(indices ? indices : positions, "count"), 0);
    source->triangles += mode == MODE_TRIANGLES ? corners / 3 : EAR_MAX(corners, 2) - 2;
    return ear_check_triangle_count(source, source->triangles) &&
           ear_check_triangle_count(source, number_of(member(positions, "count"), 0) / 3);
}

typedef struct node_walk {
    ear_mesh_source *source;
    json_object *top;
    bool *seen; // by node
} node_walk;

static bool count_nodes(const node_walk *walk, json_object *references, int depth);

static bool count_node(const node_walk *walk, json_object *reference, int depth) {
    json_object *node = follow(walk->top, "nodes", reference);
    size_t number = number_of(reference, SIZE_MAX);
    if (!node || walk->seen[number])
        return EAR_FAIL_MESH(walk->source, "node %zu %s; export it again", number,
                             node ? "has two parents" : "is missing");
    if (depth == EAR_MESH_DEPTH_MAX)
        return EAR_FAIL_MESH(walk->source, "its nodes are more than %d deep; flatten them",
                             EAR_MESH_DEPTH_MAX);
    if (member(member(node, "extensions"), "EXT_mesh_gpu_instancing"))
        return EAR_FAIL_MESH(walk->source, "it uses EXT_mesh_gpu_instancing, which cannot be read; "
                                           "export it with a node for each instance");
    walk->seen[number] = true;
    json_object *primitives =
        member(follow(walk->top, "meshes", member(node, "mesh")), "primitives");
    for (size_t i = 0; i < length_of(primitives); i++)
        if (!count_primitive(walk->source, walk->top, item(primitives, i)))
            return false;
    return count_nodes(walk, member(node, "children"), depth + 1);
}

static bool count_nodes(const node_walk *walk, json_object *references, int depth) {
    for (size_t i = 0; i < length_of(references); i++)
        if (!count_node(walk, item(references, i), depth))
            return false;
    return true;
}

static bool count_scene(ear_mesh_source *source, json_object *top) {
    json_object *scene = item(member(top, "scenes"), number_of(member(top, "scene"), 0));
    size_t nodes = length_of(member(top, "nodes"));
    node_walk walk = {source, top, ear_alloc(source->allocator, nodes + 1, sizeof(bool))};
    bool good = (walk.seen || EAR_FAIL_MEMORY(source->report)) &&
                count_nodes(&walk, member(scene, "nodes"), 0);
    ear_free(source->allocator, walk.seen);
    return good;
}

// Some editors add one, and assimp then does not know the format.
static void skip_byte_order_mark(ear_mesh_source *source) {
    if (source->size >= 3 && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) {
        source->bytes += 3;
        source->size -= 3;
    }
}

bool ear_survey_gltf(ear_mesh_source *source) {
    skip_byte_order_mark(source);
    const char *text = source->bytes;
    size_t size = source->size;
    bool is_binary = size >= 4 && memcmp(text, "glTF", 4) == 0;
    source->stand_in = is_binary ? "mesh.glb" : "mesh.gltf";
    if (is_binary && !find_glb_json(source, &text, &size))
        return false;
    json_object *top = parse(source, text, size);
    bool good = top && check_extensions(source, top) && list_buffers(source, top) &&
                count_scene(source, top);
    json_object_put(top);
    return good;
}
