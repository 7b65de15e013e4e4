#!/bin/sh
# Usage: game.sh [lua] [OPTION]...
# Builds an example game and starts it, on a copy of the example project in build/game.
set -eu
cd "$(dirname "$0")/.."
built=build/release

scripts/build.sh release example_sounds
# Only the first time, so that what is edited there or in the studio is kept.
if [ ! -d build/game ]; then
    rm -rf build/game.new
    cp -R examples/demo build/game.new
    $built/bin/example_sounds build/game.new
    mv build/game.new build/game
fi

if [ "${1:-}" = lua ]; then
    shift
    scripts/build.sh release earshot_lua_module
    export LUA_CPATH="$built/lua/?.so"
    exec lua5.4 examples/lua-game/main.lua build/game --profile build/game-profile.toml "$@"
fi

# SDL2 may have been installed since the build was configured.
[ -x $built/bin/example_game ] || scripts/build.sh release rebuild_cache
scripts/build.sh release example_game
exec $built/bin/example_game build/game --profile build/game-profile.toml "$@"
