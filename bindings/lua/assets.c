// Mounts, and the loading of sounds and levels.
#include "lua/binding.h"

#define SELF ear_lua_self(lua, EAR_LUA_ENGINE)

static int push_mount(lua_State *lua, ear_mount mount) {
    if (!mount)
        return ear_lua_failure(lua);
    lua_pushinteger(lua, (lua_Integer)mount);
    return 1;
}

static int mount_pack(lua_State *lua) {
    return push_mount(lua, ear_mount_pack(SELF, ear_lua_text(lua, 2)));
}

static int mount_folder(lua_State *lua) {
#if EAR_WITH_COOK
    return push_mount(lua, ear_mount_folder(SELF, ear_lua_text(lua, 2)));
#else
    return luaL_error(lua, "this build plays only packs");
#endif
}

static int unmount(lua_State *lua) {
    lua_Integer mount = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, mount > 0, 2, "it is not a mount");
    return ear_lua_done(lua, ear_unmount(SELF, (ear_mount)mount) == EAR_OK);
}

static int load_sound(lua_State *lua) {
    return ear_lua_done(lua, ear_load_sound(SELF, ear_lua_text(lua, 2)) == EAR_OK);
}

static int unload_sound(lua_State *lua) {
    return ear_lua_done(lua, ear_unload_sound(SELF, ear_lua_text(lua, 2)) == EAR_OK);
}

static int push_state(lua_State *lua, ear_asset_state state) {
    static const char *const names[] = {"unloaded", "loading", "loaded", "failed"};
    lua_pushstring(lua, names[state]);
    return 1;
}

static int sound_state(lua_State *lua) {
    return push_state(lua, ear_get_sound_state(SELF, ear_lua_text(lua, 2)));
}

static int load_level(lua_State *lua) {
    static const ear_lua_field fields[] = {EAR_LUA_FIELD(ear_level_options, add, FLAG), {0}};
    ear_level_options options;
    ear_level_defaults(&options, sizeof options);
    ear_lua_read(lua, 3, fields, &options);
    return ear_lua_done(lua, ear_load_level(SELF, ear_lua_text(lua, 2), &options) == EAR_OK);
}

static int unload_level(lua_State *lua) {
    const char *name = lua_isnoneornil(lua, 2) ? NULL : ear_lua_text(lua, 2);
    return ear_lua_done(lua, ear_unload_level(SELF, name) == EAR_OK);
}

static int level_state(lua_State *lua) {
    return push_state(lua, ear_get_level_state(SELF, ear_lua_text(lua, 2)));
}

const luaL_Reg ear_lua_asset_methods[] = {
    {"mount_pack", mount_pack},     {"mount_folder", mount_folder},
    {"unmount", unmount},           {"load_sound", load_sound},
    {"unload_sound", unload_sound}, {"sound_state", sound_state},
    {"load_level", load_level},     {"unload_level", unload_level},
    {"level_state", level_state},   {0},
};
