-- A seat of a free-running match, as commit.lua and look.lua read it. packing.ts reads the same bytes.
--
-- A seat's row is also the answer to its last move, so a retry gets the row again. It has: the byte PACKED, the next
-- turn, the last move's turn and attempt, the memory, the worker, the wait in ms (-1 for ever) and the view.

local SEAT_START = '<BddI4c0I4c0'
local SEAT_ROW = SEAT_START .. 'I4c0dI4c0'

-- Any other answer is JSON, after a zero byte and its length.
local function json_answer(json)
  return struct.pack('<BI4c0', 0, #json, json)
end

-- A script handles one seat at a time, so `read_seat` always fills the same table.
local read_seat
do
  local seat = {}
  function read_seat(number)
    local row, _ = state.bytes('seat', number)
    if not row then
      seat.next_turn, seat.memory, seat.last_turn, seat.last_attempt = 0, '', false, false
    elseif string.byte(row) == PACKED then
      _, seat.next_turn, seat.last_turn, seat.last_attempt, seat.memory = struct.unpack(SEAT_START, row)
      seat.last_answer = row
    else
      -- Layout 1 stored MessagePack. The seat's next move replaces it.
      local json
      seat.next_turn, seat.memory, _, seat.last_turn, seat.last_attempt, json = cmsgpack.unpack(row)
      seat.last_answer = json_answer(json)
    end
    return seat
  end
end

-- Packs a seat's row, with the wait and the view that the seat has now.
local function pack_seat(number, match, next_turn, last_turn, attempt, memory, worker)
  local view, wait_ms = game.look(number, match.at_ms)
  if match.status ~= 'running' then wait_ms = nil end
  return struct.pack(SEAT_ROW, PACKED, next_turn, last_turn,
    #attempt, attempt, #memory, memory, #worker, worker, wait_ms or -1, #view, view)
end

-- Returns a refusal if the match, its game or the seat is not what the request says.
local function refuse_seat(number, match, game_name)
  if not match then return refuse('NO_SUCH_MATCH') end
  if match.game ~= game_name then return refuse('UNKNOWN_GAME') end
  if number >= match.seats then return refuse('NO_SUCH_SEAT') end
end
