-- It drives up and down the road until it is called. Its note follows the parameter `rpm`, and
-- bends as it passes since the engine is told its velocity.

local TOP_SPEED, ACCELERATION, ROAD_END = 20, 18, 60

---@class Car
---@field x number
---@field z number
---@field speed number Along X
---@field turns_at number
---@field emitter earshot.Emitter
---@field engine earshot.Voice
local Car = {}
Car.__index = Car

---@param value number
---@param limit number
---@return number
local function within(value, limit)
    return math.max(-limit, math.min(value, limit))
end

---@param audio earshot.Engine
---@return Car
function Car.new(audio)
    local self = setmetatable({ x = -30, z = 27.6, speed = TOP_SPEED, turns_at = ROAD_END }, Car)
    self.emitter = audio:add_emitter({ position = { self.x, 0.6, self.z } })
    self.engine = audio:play("car/engine", { emitter = self.emitter, min_distance = 3, fade = 0.5 })
    return self
end

---@param seconds number
---@param is_called boolean
function Car:tick(seconds, is_called)
    if math.abs(self.turns_at - self.x) < 1 then
        self.turns_at = -self.turns_at
    end
    local wanted = within(0.8 * ((is_called and 0 or self.turns_at) - self.x), TOP_SPEED)
    self.speed = self.speed + within(wanted - self.speed, ACCELERATION * seconds)
    self.x = self.x + self.speed * seconds
    self.emitter:move({ position = { self.x, 0.6, self.z }, velocity = { self.speed, 0, 0 } })
    self.engine:set_parameter("rpm", 900 + 200 * math.abs(self.speed))
end

---@return boolean
function Car:is_waiting()
    return math.abs(self.x) < 2 and math.abs(self.speed) < 2
end

return Car
