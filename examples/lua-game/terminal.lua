-- Plays in a terminal. Lua has no timer, so the frames are paced by the wait for a key, and the
-- game keeps time by the engine's clock.
local view = require("view")

-- The alternate screen, no cursor, and reports of the focus.
local ENTER, LEAVE = "\27[?1049h\27[?25l\27[?1004h", "\27[?1004l\27[?25h\27[?1049l"
local SEQUENCES = { A = "w", B = "s", C = "d", D = "a", I = "focus", O = "blur" }
local NAMES = { [" "] = "space", ["="] = "+", ["\3"] = "q" }

---@return table # Which puts the terminal back when it is closed, even by an error
local function take_terminal()
    local stty <close> = assert(io.popen("stty -g 2>/dev/null"))
    local before = stty:read("l")
    if not before then
        error("There is no terminal. --script with --wav needs none.", 0)
    end
    os.execute("stty -icanon -echo -isig min 0 time 1") -- a read waits for up to 0.1 s
    io.write(ENTER)
    return setmetatable({}, {
        __close = function()
            io.write(LEAVE):flush()
            os.execute("stty " .. before)
        end,
    })
end

---@return string?
local function read_key()
    local byte = io.read(1)
    if byte == "\27" then
        return io.read(1) == "[" and SEQUENCES[io.read(1)] or nil
    end
    return byte and (NAMES[byte] or byte:lower())
end

---@param game Game
---@param key? string
local function take_key(game, key)
    if key == "blur" then
        game:pause(true)
        game.audio:suspend_output()
    elseif key == "focus" then
        game.audio:resume_output()
    elseif key then
        game:press(key)
    end
end

---@param game Game
return function(game)
    local _ <close> = take_terminal()
    local audio = game.audio
    local simulated = audio:time()
    while not game.has_quit do
        local key = read_key()
        local ticks = math.floor((audio:time() - simulated) / game.TICK)
        simulated = simulated + ticks * game.TICK
        ticks = math.min(ticks, 15) -- after a longer stall the game slows, and does not leap
        for _ = 1, ticks do
            game:tick()
        end
        take_key(game, key)
        audio:update(ticks * game.TICK)
        for event in audio:events() do
            game:hear(event)
        end
        io.write("\27[H", table.concat(view(game), "\27[K\n"), "\27[K"):flush()
    end
end
