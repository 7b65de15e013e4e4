-- Three Bees, in a terminal: find them by ear, keep from the guard, and reach the car.
-- `make game ARGS=lua` starts it.
package.path = arg[0]:gsub("main%.lua$", "?.lua;") .. package.path

local Game = require("game")
local earshot = require("earshot")

local USAGE = "usage: main.lua FOLDER|FILE.earpack [--profile FILE] [--seed N]"
    .. " [--script FILE --wav FILE]\n"
local KNOWN = { profile = true, seed = true, script = true, wav = true }

---@class Choices
---@field project string
---@field profile? string
---@field seed? string
---@field script? string
---@field wav? string

---@return Choices?
local function read_arguments()
    local chosen = { project = arg[1] }
    for at = 2, #arg, 2 do
        local name = arg[at]:match("^%-%-(.*)")
        if not KNOWN[name] or not arg[at + 1] then
            return nil
        end
        chosen[name] = arg[at + 1]
    end
    local has_whole_seed = not chosen.seed or math.tointeger(tonumber(chosen.seed))
    local has_both_or_neither = not chosen.script == not chosen.wav
    return chosen.project and has_whole_seed and has_both_or_neither and chosen or nil
end

---The game collides with the level, so it cannot begin without it.
---@param audio earshot.Engine
---@param name string
local function load_level(audio, name)
    audio:load_level(name, { add = true })
    repeat
        audio:update(0)
    until audio:level_state(name) ~= "loading"
    assert(audio:level_state(name) == "loaded", "There is no game without " .. name)
end

---There is none on the first run. A damaged one changes nothing.
---@param audio earshot.Engine
---@param path string
local function load_profile(audio, path)
    local file <close> = io.open(path)
    if file then
        local _, complaint = audio:load_profile(path)
        io.stderr:write(complaint and complaint .. "\n" or "")
    end
end

---@param chosen Choices
local function play(chosen)
    local seed = math.tointeger(tonumber(chosen.seed)) or chosen.script and 0 or os.time()
    -- With no threads, the same keys give the same bytes.
    local audio <close> = earshot.create({
        name = "Three Bees",
        seed = seed,
        output = chosen.script and "manual" or "device",
        jobs = chosen.script and "inline" or "workers",
    })
    local mount = chosen.project:find("%.earpack$") and audio.mount_pack or audio.mount_folder
    assert(mount(audio, chosen.project))
    if chosen.profile then
        load_profile(audio, chosen.profile)
    end
    load_level(audio, "levels/manor")
    load_level(audio, "levels/road")
    audio:set_snapshot("manor") -- shuts the mix's own reverb, since the rooms make theirs
    local game = Game.new(audio, seed, chosen.profile)
    if chosen.script then
        require("script")(game, chosen.script, chosen.wav)
    else
        require("terminal")(game)
    end
end

local chosen = read_arguments()
if not chosen then
    io.stderr:write(USAGE)
    os.exit(2)
end
local succeeded, complaint = pcall(play, chosen)
if not succeeded then
    io.stderr:write(complaint, "\n")
    os.exit(1)
end
