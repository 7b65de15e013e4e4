// The module's table, its types, and their handles.
#include "lua/binding.h"

#include <earshot/lua.h>

#include <string.h>

static ear_lua_handle *handle_at(lua_State *lua, int index) {
    void *handle = luaL_testudata(lua, index, EAR_LUA_VOICE);
    handle = handle ? handle : luaL_testudata(lua, index, EAR_LUA_EMITTER);
    return handle ? handle : luaL_testudata(lua, index, EAR_LUA_BUS);
}

// Once the first argument has been checked.
static ear_lua_engine *first_owner(lua_State *lua) {
    const ear_lua_handle *handle = handle_at(lua, 1);
    return handle ? handle->owner : lua_touserdata(lua, 1);
}

ear_lua_engine *ear_lua_owner(lua_State *lua, const char *type) {
    luaL_checkudata(lua, 1, type);
    ear_lua_engine *owner = first_owner(lua);
    if (!owner->engine)
        luaL_error(lua, "the engine is closed");
    return owner;
}

ear_engine *ear_lua_self(lua_State *lua, const char *type) {
    return ear_lua_owner(lua, type)->engine;
}

uint64_t ear_lua_id(lua_State *lua, const char *type) {
    return ((const ear_lua_handle *)luaL_checkudata(lua, 1, type))->id;
}

ear_lua_handle *ear_lua_push_handle(lua_State *lua, const char *type) {
    ear_lua_handle *handle = lua_newuserdatauv(lua, sizeof *handle, 2);
    *handle = (ear_lua_handle){first_owner(lua), 0};
    if (handle_at(lua, 1))
        lua_getiuservalue(lua, 1, 1);
    else
        lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    luaL_setmetatable(lua, type);
    return handle;
}

uint64_t ear_lua_handle_field(lua_State *lua, int table, const char *key, const char *type) {
    if (!ear_lua_has(lua, table, key))
        return 0;
    lua_getfield(lua, table, key); // it stays on the stack, so that it is not collected
    const ear_lua_handle *handle = luaL_testudata(lua, -1, type);
    if (handle && handle->owner->engine == first_owner(lua)->engine)
        return handle->id;
    return (uint64_t)luaL_argerror(
        lua, table, lua_pushfstring(lua, "'%s' must be an %s of this engine", key, type));
}

static const char *push_last_error(lua_State *lua) {
    char message[EAR_MESSAGE_MAX] = "";
    ear_lua_engine *owner = first_owner(lua);
    ear_get_last_error(owner->engine, message, sizeof message);
    ear_lua_log_withdraw(&owner->log, message);
    return lua_pushstring(lua, message);
}

int ear_lua_done(lua_State *lua, bool succeeded) {
    return succeeded ? 0 : luaL_error(lua, "%s", push_last_error(lua));
}

int ear_lua_failure(lua_State *lua) {
    lua_pushnil(lua);
    push_last_error(lua);
    return 2;
}

float ear_lua_seconds(lua_State *lua, int argument) {
    return ear_lua_float(luaL_optnumber(lua, argument, EAR_DEFAULT_RAMP));
}

// `methods` ends with null, and `finalizer` may be.
static void add_type(lua_State *lua, const char *name, const luaL_Reg *const *methods,
                     lua_CFunction finalizer) {
    if (luaL_newmetatable(lua, name)) {
        for (lua_newtable(lua); *methods; methods++)
            luaL_setfuncs(lua, *methods, 0);
        lua_setfield(lua, -2, "__index");
        if (finalizer)
            luaL_setfuncs(lua, (const luaL_Reg[]){{"__gc", finalizer}, {"__close", finalizer}, {0}},
                          0);
    }
    lua_pop(lua, 1);
}

static void add_types(lua_State *lua) {
    typedef const luaL_Reg *const list[];
    add_type(lua, EAR_LUA_ENGINE,
             (list){ear_lua_engine_methods, ear_lua_asset_methods, ear_lua_play_methods,
                    ear_lua_mix_methods, ear_lua_space_methods, ear_lua_movement_methods, NULL},
             ear_lua_close);
    add_type(lua, EAR_LUA_VOICE, (list){ear_lua_voice_methods, NULL}, NULL);
    add_type(lua, EAR_LUA_BUS, (list){ear_lua_bus_methods, NULL}, NULL);
    add_type(lua, EAR_LUA_EMITTER, (list){ear_lua_emitter_methods, ear_lua_character_methods, NULL},
             ear_lua_remove_emitter);
}

int ear_lua_open(lua_State *lua) {
    luaL_checkversion(lua);
    add_types(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, ear_lua_create);
    lua_setfield(lua, -2, "create");
    lua_pushstring(lua, ear_version());
    lua_setfield(lua, -2, "version");
    lua_pushinteger(lua, EAR_PLAYER);
    lua_setfield(lua, -2, "PLAYER");
    return 1;
}

void ear_lua_push_engine(lua_State *lua, ear_engine *engine) {
    add_types(lua);
    ear_lua_engine *self = lua_newuserdatauv(lua, sizeof *self, 1);
    memset(self, 0, sizeof *self);
    self->engine = engine;
    luaL_setmetatable(lua, EAR_LUA_ENGINE);
}
