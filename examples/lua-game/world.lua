-- The rules: catch the bees, keep from the guard, and reach the car.
local Body = require("body")
local Car = require("car")
local Guard = require("guard")

local RUNNING_SPEED, STUN_SECONDS, CALM_DB = 4.5, 5, -12
local LATCH = { x = 1.1, y = 1, z = 9.6 }
-- Where a bee may hide, as west, east, north and south: the yard, the parlour and the hall.
local ROOMS = { { -5, 5, 15.5, 21 }, { 2.8, 4.4, 8.6, 11.4 }, { -6, 6, -13, -7 } }

---@class World
---@field audio earshot.Engine
---@field player Body
---@field guard Guard
---@field car Car
---@field walk [number, number] X and Z. It holds until the next key
---@field jumps boolean
---@field bee { x: number, y: number, z: number }
---@field buzz earshot.Voice
---@field caught integer
---@field first_room integer
---@field music earshot.Voice
---@field is_tense boolean
---@field door_is_open boolean
---@field outcome? "escaped" | "caught"
local World = { BEES = #ROOMS }
World.__index = World

---@param audio earshot.Engine
---@param seed integer
---@return World
function World.new(audio, seed)
    math.randomseed(seed)
    local self = setmetatable({ audio = audio, caught = 0, first_room = seed % #ROOMS }, World)
    self.player, self.guard, self.car = Body.new(audio, 0, 25), Guard.new(audio), Car.new(audio)
    self.walk, self.jumps, self.is_tense, self.door_is_open = { 0, 0 }, false, false, false
    self.music = audio:play("music/theme", { gain_db = CALM_DB })
    self:release_bee()
    audio:rotate_part("door", { 0, 0, 0 })
    audio:play("vo/hello")
    return self
end

function World:release_bee()
    local west, east, north, south =
        table.unpack(ROOMS[(self.first_room + self.caught) % #ROOMS + 1])
    local x, z = west + (east - west) * math.random(), north + (south - north) * math.random()
    self.bee = { x = x, y = 1.4, z = z }
    self.buzz = self.audio:play("ambience/bee", {
        position = self.bee,
        gain_db = 6,
        pitch = { 0.9, 1.1 },
        min_distance = 2,
        fade = 0.5,
    })
end

function World:catch_bee()
    self.buzz:stop(0.1)
    self.caught = self.caught + 1
    self.audio:play("ui/coin", { pitch = 0.8 + 0.2 * self.caught })
    if self.caught < World.BEES then
        self:release_bee()
    else
        self.audio:play("vo/hurry")
    end
end

---Turning it is all that it takes to change what is heard, and what stops the player.
function World:use_door()
    if self.player:way_to(LATCH) < 2.2 then
        self.door_is_open = not self.door_is_open
        self.audio:rotate_part("door", { 0, self.door_is_open and -90 or 0, 0 }, 0.5)
        self.audio:play_impact({ speed = 3, surface = "wood", against = "wood", position = LATCH })
    end
end

---A terminal does not say when a key is let go, so this is one round, and it aims itself.
function World:fire()
    local target = self.guard.body
    self.audio:play("gun/shot", { position = self.player:head(), gain_db = -4 })
    if self.player:way_to(target) < 5 and self.player:sees(target) then
        self.guard.stunned = STUN_SECONDS
        self.audio:play_impact({ speed = 8, surface = "flesh", position = target:head() })
    end
end

---@param sound string
---@param gain_db number
function World:change_music(sound, gain_db)
    self.music = self.music:crossfade(sound, 0.4, { sync = "bar", gain_db = gain_db })
end

---@param is_tense boolean
function World:follow_danger(is_tense)
    if is_tense ~= self.is_tense then
        self.is_tense = is_tense
        self:change_music(is_tense and "music/combat" or "music/calm", is_tense and -3 or CALM_DB)
    end
end

function World:judge()
    if self.guard.chases and self.player:way_to(self.guard.body) < 0.6 then
        self.outcome = "caught"
        self.audio:play("built-in/movement/pain")
        self.audio:set_snapshot("underwater") -- as after a blow to the head
        -- The bus: to stop a voice that waits for its bar is to leave the old one playing.
        self.audio:bus("music"):stop(2)
    elseif self.car:is_waiting() and self.player:way_to(self.car) < 3 then
        self.outcome = "escaped"
        self:change_music("music/ending", 0)
    end
end

---@param seconds number
function World:tick(seconds)
    local player, has_all = self.player, self.caught == World.BEES
    self.car:tick(seconds, has_all)
    local speed = self.outcome and 0 or RUNNING_SPEED
    local moved = player:move(seconds, self.walk[1] * speed, self.walk[2] * speed, self.jumps)
    self.jumps = false
    -- It faces the top of the plan, so that what is drawn on the left is heard on the left.
    local head = { position = player:head(), facing = { -1, 0, 0 }, velocity = player.velocity }
    self.audio:move_listener(head)
    self.audio:feed_mover(moved)
    if self.outcome then
        return
    end
    if not has_all and player:way_to(self.bee) < 1.2 then
        self:catch_bee()
    end
    self.guard:tick(seconds, player)
    self:follow_danger(has_all or self.guard.chases)
    self:judge()
end

return World
