-- Deletes one batch of the fields that an ended match no longer needs from its state hash.
--
-- KEYS    state
-- ARGV    the cursor of HSCAN ('0' to begin), and 'all' to delete the game's state as well as the asks
-- Result  the next cursor, which is '0' at the end

-- Access fields are needed until the match expires. A seat's row is needed to answer a retry of its last
-- move.
local KEPT = { owner = true, ticket = true, code = true, seat = true }

local cursor, fields = unpack(redis.call('HSCAN', KEYS[1], ARGV[1], 'COUNT', 1000))
for at = 1, #fields, 2 do
  local word = string.match(fields[at], '^[^:]*')
  if word == 'ask' or (ARGV[2] == 'all' and not KEPT[word]) then redis.call('HDEL', KEYS[1], fields[at]) end
end
return cursor
