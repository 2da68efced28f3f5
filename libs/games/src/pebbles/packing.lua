-- How the rows that turn.lua changes are stored, and how a hand is sent. Each number takes four bytes.
-- free-running.ts reads the view.

local pack, unpack_bytes = struct.pack, struct.unpack

-- Only a seat that has been dealt is saved, so the hand always has ten pebbles.
state.pack_rows('player', function(player)
  return pack('<BIIIIIIIIIII', PACKED, player.pair, unpack(player.hand))
end, function(bytes)
  local pair, a, b, c, d, e, f, g, h, i, j = unpack_bytes('<xIIIIIIIIIII', bytes)
  return { pair = pair, hand = { a, b, c, d, e, f, g, h, i, j } }
end)

state.pack_rows('table', function(shared)
  local black, size = shared.black, shared.size
  return pack('<BIIIIIIIi', PACKED, black[1], black[2], black[3], size[1], size[2], size[3], shared.undealt, shared.winner or -1)
end, function(bytes)
  local black_x, black_y, black_z, size_x, size_y, size_z, undealt, winner = unpack_bytes('<xIIIIIIIi', bytes)
  return {
    black = { black_x, black_y, black_z }, size = { size_x, size_y, size_z },
    undealt = undealt, winner = winner >= 0 and winner or nil,
  }
end)

local function pack_view(hand)
  return pack(hand[1] and '<BIIIIIIIIII' or 'B', PACKED, unpack(hand))
end
