// Characters and impacts.
#include "lua/binding.h"

#include "model/movement.h"

#define TICK(name, type) EAR_LUA_FIELD(ear_mover_tick, name, type)

static int feed(lua_State *lua, const char *type, ear_emitter character) {
    static const ear_lua_field fields[] = {
        TICK(seconds, FLOAT),
        TICK(number, U64),
        TICK(replayed, FLAG),
        TICK(velocity, VECTOR),
        EAR_LUA_WORD(ear_mover_tick, state, ear_mover_state_names),
        TICK(jumped, FLAG),
        TICK(landed, FLAG),
        TICK(landing_speed, DOUBLE),
        EAR_LUA_WORD(ear_mover_tick, surface, ear_surface_names),
        TICK(hardness, FLOAT),
        {0}};
    ear_mover_tick tick;
    ear_mover_tick_defaults(&tick, sizeof tick);
    ear_lua_read(lua, 2, fields, &tick);
    tick.has_surface = ear_lua_has(lua, 2, "surface");
    return ear_lua_done(lua, ear_feed_mover(ear_lua_self(lua, type), character, &tick) == EAR_OK);
}

static int push_status(lua_State *lua, const char *type, ear_emitter character) {
    static const ear_lua_field fields[] = {
        EAR_LUA_WORD(ear_mover_status, surface, ear_surface_names),
        EAR_LUA_FIELD(ear_mover_status, rush, DOUBLE),
        EAR_LUA_FIELD(ear_mover_status, rush_ramp, FLOAT),
        EAR_LUA_FIELD(ear_mover_status, severity, FLOAT),
        {0}};
    ear_mover_status status;
    ear_get_mover_status(ear_lua_self(lua, type), character, &status, sizeof status);
    ear_lua_push(lua, fields, &status);
    return 1;
}

static int feed_player(lua_State *lua) {
    return feed(lua, EAR_LUA_ENGINE, EAR_PLAYER);
}

static int player_status(lua_State *lua) {
    return push_status(lua, EAR_LUA_ENGINE, EAR_PLAYER);
}

static int feed_character(lua_State *lua) {
    return feed(lua, EAR_LUA_EMITTER, ear_lua_id(lua, EAR_LUA_EMITTER));
}

static int character_status(lua_State *lua) {
    return push_status(lua, EAR_LUA_EMITTER, ear_lua_id(lua, EAR_LUA_EMITTER));
}

typedef struct impact_wish {
    ear_impact impact; // first, so that its fields' offsets are the wish's
    ear_vector position;
} impact_wish;

static int play_impact(lua_State *lua) {
    static const ear_lua_field fields[] = {EAR_LUA_WORD(ear_impact, surface, ear_surface_names),
                                           EAR_LUA_WORD(ear_impact, against, ear_surface_names),
                                           EAR_LUA_FIELD(ear_impact, speed, DOUBLE),
                                           EAR_LUA_FIELD(ear_impact, mass, FLOAT),
                                           EAR_LUA_FIELD(ear_impact, emitter, OTHER),
                                           EAR_LUA_FIELD(impact_wish, position, VECTOR),
                                           {0}};
    impact_wish wish;
    ear_impact_defaults(&wish.impact, sizeof wish.impact);
    ear_lua_owner(lua, EAR_LUA_ENGINE);
    ear_lua_read(lua, 2, fields, &wish);
    luaL_argcheck(lua, ear_lua_has(lua, 2, "speed"), 2, "it needs a 'speed'");
    wish.impact.position = ear_lua_has(lua, 2, "position") ? &wish.position : NULL;
    wish.impact.emitter = ear_lua_handle_field(lua, 2, "emitter", EAR_LUA_EMITTER);
    return ear_lua_done(lua,
                        ear_play_impact(ear_lua_self(lua, EAR_LUA_ENGINE), &wish.impact) == EAR_OK);
}

const luaL_Reg ear_lua_movement_methods[] = {
    {"feed_mover", feed_player},
    {"mover_status", player_status},
    {"play_impact", play_impact},
    {0},
};

const luaL_Reg ear_lua_character_methods[] = {
    {"feed_mover", feed_character}, {"mover_status", character_status}, {0}};
