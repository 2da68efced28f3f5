-- Reads a batch that packing.ts has packed for commit.lua.

local request = {}

-- Returns a batch's number of moves, and the position of its first move.
function request.open(batch)
  local moves, position = struct.unpack('s', batch)
  return tonumber(moves), position
end

-- Reads the move at `position` into the table `move`, and returns the position of the next one. `action` is JSON.
-- `worker`, `memory` and `fault` are empty for none.
function request.read_move(batch, position, move)
  local seat, turn, renews
  seat, turn, renews, move.attempt, move.lease, move.worker, move.action, move.memory, move.fault, position =
    struct.unpack('sssssssss', batch, position)
  move.seat, move.turn, move.renews = seat + 0, turn + 0, renews ~= ''
  return position
end
