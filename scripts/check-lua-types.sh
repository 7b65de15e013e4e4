#!/bin/sh
# Checks the Lua stubs, and the examples against them. Debian has no lua-language-server, so it is
# the one on the path, else conda-forge's where micromamba exists.
set -eu
cd "$(dirname "$0")/.."

conda=$PWD/build/lua-language-server
PATH=$PATH:$conda/bin
has() {
    command -v "$1" >/dev/null 2>&1
}
if ! has lua-language-server && has micromamba && [ -z "${EARSHOT_NO_INSTALL:-}" ]; then
    micromamba create -q -y -p "$conda" -c conda-forge lua-language-server >/dev/null
fi
if ! has lua-language-server; then
    echo "There is no lua-language-server, so Lua's types are not checked." >&2
    exit 0
fi
found=$(lua-language-server --check="$PWD" --checklevel=Warning \
    --logpath="$PWD/build/lua-log" --metapath="$PWD/build/lua-meta" 2>&1) || {
    echo "$found"
    exit 1
}
