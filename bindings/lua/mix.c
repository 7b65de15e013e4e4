// Buses, snapshots and global parameters.
#include "lua/binding.h"

#define ENGINE ear_lua_self(lua, EAR_LUA_ENGINE)

static int bus(lua_State *lua) {
    ear_lua_done(lua, ear_get_bus_peak(ENGINE, ear_lua_text(lua, 2), &(float){0}) == EAR_OK);
    ear_lua_push_handle(lua, EAR_LUA_BUS);
    lua_pushvalue(lua, 2);
    lua_setiuservalue(lua, -2, 2);
    return 1;
}

static int set_snapshot(lua_State *lua) {
    float weight = ear_lua_float(luaL_optnumber(lua, 3, 1));
    return ear_lua_done(lua, ear_set_snapshot(ENGINE, ear_lua_text(lua, 2), weight) == EAR_OK);
}

static int set_parameter(lua_State *lua) {
    return ear_lua_set_parameter(lua, ENGINE, EAR_GLOBAL);
}

static int parameter(lua_State *lua) {
    return ear_lua_get_parameter(lua, ENGINE, EAR_GLOBAL);
}

// Once the first argument is known to be a bus.
static const char *name_of_bus(lua_State *lua) {
    lua_getiuservalue(lua, 1, 2);
    return lua_tostring(lua, -1);
}

static int call_on_bus(lua_State *lua, ear_result (*call)(ear_engine *, const char *, float),
                       float value) {
    ear_engine *engine = ear_lua_self(lua, EAR_LUA_BUS);
    return ear_lua_done(lua, call(engine, name_of_bus(lua), value) == EAR_OK);
}

static int set_volume(lua_State *lua) {
    return call_on_bus(lua, ear_set_bus_volume, ear_lua_float(luaL_checknumber(lua, 2)));
}

static int stop(lua_State *lua) {
    return call_on_bus(lua, ear_stop_bus, ear_lua_seconds(lua, 2));
}

static int hold(lua_State *lua) {
    return call_on_bus(lua, ear_pause_bus, ear_lua_seconds(lua, 2));
}

static int resume(lua_State *lua) {
    return call_on_bus(lua, ear_resume_bus, ear_lua_seconds(lua, 2));
}

static int peak(lua_State *lua) {
    ear_engine *engine = ear_lua_self(lua, EAR_LUA_BUS);
    float value = 0;
    ear_lua_done(lua, ear_get_bus_peak(engine, name_of_bus(lua), &value) == EAR_OK);
    lua_pushnumber(lua, value);
    return 1;
}

const luaL_Reg ear_lua_mix_methods[] = {
    {"bus", bus},
    {"set_snapshot", set_snapshot},
    {"set_parameter", set_parameter},
    {"parameter", parameter},
    {0},
};

const luaL_Reg ear_lua_bus_methods[] = {
    {"set_volume", set_volume}, {"stop", stop}, {"pause", hold},
    {"resume", resume},         {"peak", peak}, {0},
};
