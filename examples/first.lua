-- Renders five seconds of a sound, a little different each time, as stereo floats:
--
--     LUA_CPATH='build/release/lua/?.so' lua5.4 examples/first.lua build/demo music/theme out.f32
--
-- A game leaves out `output` and `jobs`, and calls `update` in place of `render`.
local earshot = require("earshot")

local folder, sound, path = assert(arg[1]), assert(arg[2]), assert(arg[3])
local audio <close> = earshot.create({ output = "manual", jobs = "inline", seed = os.time() })
assert(audio:mount_folder(folder))
audio:play(sound, { gain_db = { -3, 0 }, pitch = { 0.95, 1.05 } })

local file <close> = assert(io.open(path, "wb"))
for _ = 1, 5 * 60 do
    audio:update(1 / 60)
    assert(file:write(audio:render(800)))
end
