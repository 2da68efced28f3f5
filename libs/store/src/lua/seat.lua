-- A seat of a free-running match, as commit.lua and look.lua read it.

local function read_seat(number)
  local next_turn, memory, worker, last_turn, last_attempt, last_answer = state.row('seat', number)
  return {
    next_turn = next_turn or 0, memory = memory or '', worker = worker,
    last_turn = last_turn, last_attempt = last_attempt, last_answer = last_answer,
  }
end

local function write_seat(number, seat)
  state.set_row('seat', number,
    seat.next_turn, seat.memory, seat.worker, seat.last_turn, seat.last_attempt, seat.last_answer)
end

-- A seat's turn, wait and view as JSON, with any more fields.
local function seat_status(number, seat, match, more)
  local view, wait_ms = game.look(number, match.at_ms)
  local wait = wait_ms == 0 and '0' or wait_ms or 'null'
  return string.format('{"turn":%d,"waitMs":', seat.next_turn) .. wait .. ',"view":' .. view .. more .. '}'
end

-- Returns a refusal if the match, its game or the seat is not what the request says.
local function refuse_seat(number, match, game_name)
  if not match then return refuse('NO_SUCH_MATCH') end
  if match.game ~= game_name then return refuse('UNKNOWN_GAME') end
  if number >= match.seats then return refuse('NO_SUCH_SEAT') end
end
