-- He walks round the hall, and runs at a player whom he sees there.
local Body = require("body")

local WALKING_SPEED, CHASING_SPEED, SIGHT, HALL_SOUTH = 2.2, 3.4, 7, 3.5
local POSTS =
    { { x = -5.5, z = -11 }, { x = 5.5, z = -11 }, { x = 5.5, z = 1 }, { x = -5.5, z = 1 } }

---@class Guard
---@field body Body
---@field feet earshot.Emitter
---@field post integer That he is walking to
---@field stunned number Seconds
---@field chases boolean
local Guard = {}
Guard.__index = Guard

---@param audio earshot.Engine
---@return Guard
function Guard.new(audio)
    local body = Body.new(audio, POSTS[1].x, POSTS[1].z)
    local feet = audio:add_emitter({ position = { body.x, 0.2, body.z } })
    return setmetatable({ body = body, feet = feet, post = 2, stunned = 0, chases = false }, Guard)
end

---@param player Body
---@return boolean
function Guard:notices(player)
    local metres, x, z = self.body:way_to(player)
    local is_ahead = x * self.body.velocity.x + z * self.body.velocity.z > 0
    return player.z < HALL_SOUTH
        and (self.chases or metres < SIGHT and is_ahead)
        and self.body:sees(player)
end

---@param seconds number
---@param player Body
function Guard:tick(seconds, player)
    local body = self.body
    self.stunned = self.stunned - seconds
    self.chases = self.stunned <= 0 and self:notices(player)
    if body:way_to(POSTS[self.post]) < 0.2 then
        self.post = self.post % #POSTS + 1
    end
    local _, x, z = body:way_to(self.chases and player or POSTS[self.post])
    local speed = self.stunned > 0 and 0 or self.chases and CHASING_SPEED or WALKING_SPEED
    self.feet:feed_mover(body:move(seconds, x * speed, z * speed))
    self.feet:move({ position = { body.x, 0.2, body.z } })
end

return Guard
