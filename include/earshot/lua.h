// The Lua 5.4 module, for a game that embeds Lua. It is in the library earshot_lua.
#ifndef EARSHOT_LUA_H
#define EARSHOT_LUA_H

#include <earshot/core.h>

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Pushes the module's table, and returns 1. Give it to luaL_requiref, as "earshot".
EAR_API int ear_lua_open(struct lua_State *lua);

// Pushes an engine that the game goes on owning. It must outlive the Lua state, unless the pushed
// value's `close` is called first, which leaves the engine itself alone. It may raise a Lua error.
EAR_API void ear_lua_push_engine(struct lua_State *lua, ear_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
