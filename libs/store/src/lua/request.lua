-- Reads the batches that packing.ts has packed for commit.lua. Each function takes a position in `bytes`.

local request = {}

-- Returns a batch's number of moves, the position of its first move, and the position of the next batch.
function request.batch(bytes, position)
  local moves, length, first = struct.unpack('<I4I4', bytes, position)
  return moves, first, first + length
end

-- Reads a move into the table `move`, and returns the position of the next one. `action` is JSON. `worker`, `memory`
-- and `fault` are empty for none, and `renews` is 1 if the move also renews its lease.
function request.move(bytes, position, move)
  move.seat, move.turn, move.renews, move.attempt, move.lease, move.worker, move.action, move.memory, move.fault, position =
    struct.unpack('<ddBI4c0I4c0I4c0I4c0I4c0I4c0', bytes, position)
  return position
end
