#!/bin/bash
# What the shell that follows a page has in place of a reader and of the build.
set -eo pipefail
PATH=$PWD/build/release/bin:$PATH

# Usage: save SAMPLE PATH. A file that goes into a project must leave it free of faults.
save() {
    mkdir -p "$(dirname "$2")"
    cp "$1" "$2"
    local project=${2%%/*} found
    [ -f "$project/earshot.toml" ] || return 0
    found=$(earshot check "$project" 2>&1) && [[ $found != *"warning: "* ]] && return 0
    echo "$found"
    return 1
}

# Building and installing take minutes and have tests of their own, so only their names are checked.
make() {
    command make --dry-run -C "$CHECKOUT" "$@"
}

preset_exists() {
    local preset=${*: -1}
    grep -q "\"name\": \"$preset\"" "$CHECKOUT/CMakePresets.json" && return 0
    echo "there is no preset $preset"
    return 1
}

cmake() {
    if [[ $* == *--preset* ]]; then preset_exists "$@"; else command cmake "$@"; fi
}

ctest() {
    preset_exists "$@"
}
