-- Gives a nickname to a new ticket.
--
-- KEYS    tickets, nicknames, seen
-- ARGV    the ticket's hash, the nickname, its folded form, the time, the most tickets
-- Result  'ISSUED', also for a repeat, or the name of a refusal

local hash, name, folded, now_ms, most = unpack(ARGV)
local holder = redis.call('HGET', KEYS[2], folded)
if holder then return holder == hash and 'ISSUED' or 'NAME_TAKEN' end
if redis.call('HLEN', KEYS[1]) >= tonumber(most) then return 'TOO_MANY_TICKETS' end

redis.call('HSET', KEYS[1], hash, name)
redis.call('HSET', KEYS[2], folded, hash)
redis.call('ZADD', KEYS[3], now_ms, folded)
return 'ISSUED'
