-- A seat of a free-running match, as commit.lua and look.lua read it.

local function read_seat(number)
  return state.get('seat:' .. number) or { next_turn = 0, memory = '' }
end

-- A seat's turn, wait and view: the inside of a JSON object.
local function reading(number, seat, match)
  local view, wait_ms = game.look(number, match.at_ms)
  return string.format('"turn":%d,"waitMs":%s,"view":%s', seat.next_turn, wait_ms or 'null', view)
end

-- Why this script cannot serve that seat of that match, if it cannot.
local function refuse_seat(number, match, game_name)
  if not match then return refuse('NO_SUCH_MATCH') end
  if match.game ~= game_name then return refuse('UNKNOWN_GAME') end
  if number >= match.seats then return refuse('NO_SUCH_SEAT') end
end
