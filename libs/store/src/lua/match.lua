-- Helpers that the scripts about a match share.

local function refuse(name)
  return { refused = name }
end

local function clock_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- The match hash, or nil if there is no such match.
local function read_match(key, now_ms)
  local field = redis.call('HMGET', key,
    'game', 'status', 'seats', 'length', 'turns', 'turnLimit', 'createdAtMs', 'atMs', 'random', 'paceMs')
  if not field[1] then return nil end
  return {
    key = key,
    game = field[1],
    -- 'running', then 'frozen' until the referee has confirmed the end, then the result's status.
    status = field[2],
    seats = tonumber(field[3]),
    length = tonumber(field[4]),
    turns = tonumber(field[5]),
    turn_limit = tonumber(field[6]),
    -- Time since the match began. It never runs backwards, even if Redis's clock does.
    at_ms = math.max((now_ms or clock_ms()) - field[7], tonumber(field[8])),
    random = field[9],
    paced = field[10] ~= '0',
  }
end

-- Adds moves, a JSON list of [seat, turn, action, chance, fault] or notices, to the log as one batch,
-- and stores the match's turns, status and time with them.
local function append_moves(match, log_key, count, moves)
  match.length = match.length + count
  redis.call('XADD', log_key, string.format('%d-0', match.length),
    'moves', moves, 'atMs', match.at_ms, 'status', match.status)
  redis.call('HSET', match.key, 'length', match.length, 'turns', match.turns, 'status', match.status,
    'atMs', match.at_ms, 'random', match.random)
end
