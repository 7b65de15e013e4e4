// What `require "earshot"` looks for in the loadable module. The libraries leave it out, so that
// all of their symbols have the prefix.
#include <earshot/lua.h>

#ifdef _WIN32
__declspec(dllexport)
#endif
    EAR_API int luaopen_earshot(struct lua_State *lua);

int luaopen_earshot(struct lua_State *lua) {
    return ear_lua_open(lua);
}
