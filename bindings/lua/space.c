// Emitters, the listener, and a level's parts and surfaces.
#include "lua/binding.h"

#include "model/surface.h"

#include <math.h>

#define ENGINE ear_lua_self(lua, EAR_LUA_ENGINE)
#define EMITTER ear_lua_self(lua, EAR_LUA_EMITTER), ear_lua_id(lua, EAR_LUA_EMITTER)

static ear_transform read_transform(lua_State *lua, int argument) {
    static const ear_lua_field fields[] = {EAR_LUA_FIELD(ear_transform, position, VECTOR),
                                           EAR_LUA_FIELD(ear_transform, facing, VECTOR),
                                           EAR_LUA_FIELD(ear_transform, up, VECTOR),
                                           EAR_LUA_FIELD(ear_transform, velocity, VECTOR),
                                           EAR_LUA_FIELD(ear_transform, teleports, FLAG),
                                           {0}};
    ear_transform transform = {.has_velocity = ear_lua_has(lua, argument, "velocity")};
    ear_lua_read(lua, argument, fields, &transform);
    luaL_argcheck(lua, ear_lua_has(lua, argument, "position"), argument, "it needs a 'position'");
    return transform;
}

static int add_emitter(lua_State *lua) {
    bool is_placed = !lua_isnoneornil(lua, 2);
    ear_transform transform = is_placed ? read_transform(lua, 2) : (ear_transform){0};
    (void)ENGINE;
    ear_lua_handle *emitter = ear_lua_push_handle(lua, EAR_LUA_EMITTER);
    emitter->id = ear_add_emitter(ENGINE, is_placed ? &transform : NULL);
    return 1 + ear_lua_done(lua, emitter->id != 0);
}

// Its id stays, so that it is never taken for the player.
int ear_lua_remove_emitter(lua_State *lua) {
    const ear_lua_handle *emitter = luaL_checkudata(lua, 1, EAR_LUA_EMITTER);
    if (emitter->owner->engine)
        ear_remove_emitter(emitter->owner->engine, emitter->id);
    return 0;
}

static int move(lua_State *lua) {
    ear_transform transform = read_transform(lua, 2);
    return ear_lua_done(lua, ear_move_emitter(EMITTER, &transform) == EAR_OK);
}

static int set_blocked(lua_State *lua) {
    float share = ear_lua_float(luaL_checknumber(lua, 2));
    return ear_lua_done(lua, ear_set_blocked(EMITTER, share, ear_lua_seconds(lua, 3)) == EAR_OK);
}

static int id(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)ear_lua_id(lua, EAR_LUA_EMITTER));
    return 1;
}

static int move_listener(lua_State *lua) {
    ear_transform transform = read_transform(lua, 2);
    return ear_lua_done(lua, ear_move_listener(ENGINE, 0, &transform) == EAR_OK);
}

static int move_part(lua_State *lua) {
    float seconds = ear_lua_float(luaL_optnumber(lua, 4, 0));
    ear_transform transform = read_transform(lua, 3);
    return ear_lua_done(lua,
                        ear_move_part(ENGINE, ear_lua_text(lua, 2), &transform, seconds) == EAR_OK);
}

static int rotate_part(lua_State *lua) {
    float seconds = ear_lua_float(luaL_optnumber(lua, 4, 0));
    ear_vector degrees = ear_lua_vector(lua, 3);
    return ear_lua_done(lua,
                        ear_rotate_part(ENGINE, ear_lua_text(lua, 2), degrees, seconds) == EAR_OK);
}

#define SURFACE_FIELDS(record)                                                                     \
    EAR_LUA_WORD(record, kind, ear_surface_names), EAR_LUA_FIELD(record, grip, FLOAT),             \
        EAR_LUA_FIELD(record, density, FLOAT), EAR_LUA_FIELD(record, hardness, FLOAT),             \
        EAR_LUA_FIELD(record, material, TEXT)

static const ear_lua_field surface_fields[] = {SURFACE_FIELDS(ear_surface), {0}};

static int push_if(lua_State *lua, bool found, const ear_lua_field *fields, const void *record) {
    if (found)
        ear_lua_push(lua, fields, record);
    else
        lua_pushnil(lua);
    return 1;
}

static int cast_ray(lua_State *lua) {
    static const ear_lua_field fields[] = {SURFACE_FIELDS(ear_ray_hit),
                                           EAR_LUA_FIELD(ear_ray_hit, distance, DOUBLE),
                                           EAR_LUA_FIELD(ear_ray_hit, point, VECTOR),
                                           EAR_LUA_FIELD(ear_ray_hit, normal, VECTOR),
                                           EAR_LUA_FIELD(ear_ray_hit, part, TEXT),
                                           {0}};
    ear_vector from = ear_lua_vector(lua, 2), direction = ear_lua_vector(lua, 3);
    double reach = luaL_optnumber(lua, 4, INFINITY);
    ear_ray_hit hit;
    return push_if(lua, ear_cast_ray(ENGINE, from, direction, reach, &hit, sizeof hit), fields,
                   &hit);
}

static int surface(lua_State *lua) {
    ear_surface found;
    ear_lua_done(lua,
                 ear_get_surface(ENGINE, ear_lua_text(lua, 2), &found, sizeof found) == EAR_OK);
    return push_if(lua, true, surface_fields, &found);
}

static int surface_under(lua_State *lua) {
    ear_vector point = ear_lua_vector(lua, 2);
    double reach = luaL_optnumber(lua, 3, INFINITY);
    ear_surface found;
    return push_if(lua, ear_get_surface_under(ENGINE, point, reach, &found, sizeof found),
                   surface_fields, &found);
}

const luaL_Reg ear_lua_space_methods[] = {
    {"add_emitter", add_emitter},     {"move_listener", move_listener},
    {"move_part", move_part},         {"rotate_part", rotate_part},
    {"cast_ray", cast_ray},           {"surface", surface},
    {"surface_under", surface_under}, {0},
};

const luaL_Reg ear_lua_emitter_methods[] = {
    {"move", move},
    {"set_blocked", set_blocked},
    {"remove", ear_lua_remove_emitter},
    {"id", id},
    {0},
};
