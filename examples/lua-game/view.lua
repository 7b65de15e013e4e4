-- The screen, as lines of text. The plan is surveyed with rays, so it shows just what sound meets.
-- North is to the right, and west is up.

local COLUMNS, ROWS, LEFT_Z, TOP_X = 75, 18, 30.25, -7.2
local WIDE, HIGH = 0.6, 0.8 -- the metres in a character
local GROUNDS = { gravel = ".", grass = '"', stone = ":", fabric = "=" }
local ENDINGS = { escaped = "You got away!", caught = "The guard has you." }

---@param audio earshot.Engine
---@param x number
---@param z number
---@return string
local function survey(audio, x, z)
    local wall = audio:cast_ray({ x - HIGH / 2, 1.5, z }, { 1, 0, 0 }, HIGH)
        or audio:cast_ray({ x, 1.5, z - WIDE / 2 }, { 0, 0, 1 }, WIDE)
    if wall then
        return wall.part == "door" and "+" or "#"
    end
    local ground = audio:surface_under({ x, 1.5, z })
    return ground and GROUNDS[ground.material] or " "
end

---@param audio earshot.Engine
---@return string[][]
local function plan(audio)
    local rows = {}
    for row = 1, ROWS do
        rows[row] = {}
        for column = 1, COLUMNS do
            local x, z = TOP_X + (row - 0.5) * HIGH, LEFT_Z - (column - 0.5) * WIDE
            rows[row][column] = survey(audio, x, z)
        end
    end
    return rows
end

---@param rows string[][]
---@param place { x: number, z: number }
---@param letter string
local function mark(rows, place, letter)
    local row = rows[math.floor((place.x - TOP_X) / HIGH) + 1]
    if row then
        row[math.floor((LEFT_Z - place.z) / WIDE) + 1] = letter
    end
end

---@param game Game
---@return string
local function task(game)
    local world = game.world
    return game.is_paused and "Paused."
        or ENDINGS[world.outcome]
        or world.guard.chases and "Run, or stun him!"
        or world.caught < world.BEES and "Follow the buzzing."
        or "Run for the road."
end

---@param game Game
---@return string[]
return function(game)
    local world = game.world
    local rows = plan(game.audio)
    mark(rows, world.car, "C")
    if world.player:sees(world.guard.body) then
        mark(rows, world.guard.body, world.guard.stunned > 0 and "z" or "G")
    end
    mark(rows, world.player, "@")
    local lines = { ("THREE BEES   %d of %d   %s"):format(world.caught, world.BEES, task(game)) }
    for _, row in ipairs(rows) do
        lines[#lines + 1] = table.concat(row)
    end
    lines[#lines + 1] = game.subtitle or ""
    lines[#lines + 1] = "wasd walk   x stop   space jump   e door   f fire   p pause   q quit"
    lines[#lines + 1] = ("- + music %d   h headphones %s"):format(
        game:music_volume(),
        game:has_headphones() and "on" or "off"
    )
    return lines
end
