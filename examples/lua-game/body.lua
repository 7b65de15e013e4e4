-- A character collides with the triangles that sound meets. It never plays a footstep: it says how
-- it moved, and the engine finds the stride and what is underfoot.

local RADIUS, KNEE, EARS, GRAVITY, JUMP_SPEED = 0.3, 0.3, 1.6, 15.24, 5

---@class Body
---@field audio earshot.Engine
---@field x number Of its feet, as are `y` and `z`
---@field y number
---@field z number
---@field velocity { x: number, y: number, z: number }
---@field in_air boolean
local Body = {}
Body.__index = Body

---@param audio earshot.Engine
---@param x number
---@param z number
---@return Body
function Body.new(audio, x, z)
    local velocity = { x = 0, y = 0, z = 0 }
    local fields = { audio = audio, x = x, y = 0, z = z, velocity = velocity, in_air = false }
    return setmetatable(fields, Body)
end

---@return earshot.Vector
function Body:head()
    return { self.x, self.y + EARS, self.z }
end

---As seen from above.
---@param place { x: number, z: number }
---@return number metres
---@return number x Of the direction, which has unit length
---@return number z
function Body:way_to(place)
    local x, z = place.x - self.x, place.z - self.z
    local metres = math.max(math.sqrt(x * x + z * z), 1e-9)
    return metres, x / metres, z / metres
end

---@param other Body
---@return boolean
function Body:sees(other)
    local metres, x, z = self:way_to(other)
    return metres < RADIUS or not self.audio:cast_ray(self:head(), { x, 0, z }, metres)
end

---Along one axis. Nothing goes off the edge of the level, or into the road.
---@param x number
---@param z number
---@return boolean
function Body:can_step(x, z)
    local metres = math.abs(x + z)
    if metres == 0 then
        return false
    end
    local scale, knee = 1 + RADIUS / metres, self.y + KNEE
    local ground = self.audio:surface_under({ self.x + x * scale, knee, self.z + z * scale })
    return ground ~= nil
        and ground.material ~= "tarmac"
        and not self.audio:cast_ray({ self.x, knee, self.z }, { x, 0, z }, metres + RADIUS)
end

---@param seconds number
function Body:fall(seconds)
    local floor = self.audio:cast_ray({ self.x, self.y + KNEE, self.z }, { 0, -1, 0 })
    local height = floor and floor.point.y or 0
    self.velocity.y = self.velocity.y - GRAVITY * seconds
    self.y = self.y + self.velocity.y * seconds
    self.in_air = self.y > height
    if not self.in_air then
        self.y, self.velocity.y = height, 0
    end
end

---@param seconds number
---@param x number The velocity that it tries for
---@param z number
---@param jump? boolean
---@return earshot.Tick # For `feed_mover`
function Body:move(seconds, x, z, jump)
    local velocity, was_in_air = self.velocity, self.in_air
    local jumped = jump == true and not was_in_air
    velocity.y = jumped and JUMP_SPEED or velocity.y
    -- An axis at a time, so that it slides along a wall.
    velocity.x = self:can_step(x * seconds, 0) and x or 0
    self.x = self.x + velocity.x * seconds
    velocity.z = self:can_step(0, z * seconds) and z or 0
    self.z = self.z + velocity.z * seconds
    self:fall(seconds)
    return {
        seconds = seconds,
        velocity = velocity,
        state = self.in_air and "air" or "ground",
        jumped = jumped,
        landed = was_in_air and not self.in_air,
    }
end

return Body
