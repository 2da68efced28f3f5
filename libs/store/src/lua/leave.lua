-- Records that a player has left a free-running match. In a phased match, the referee does this.
--
-- KEYS    match, state, log
-- ARGV    the seat
-- Result  1 if the notice was added, and 0 for a repeat or a match that is not running

local match, field = read_match(KEYS[1]), 'left:' .. ARGV[1]
if not match or match.status ~= 'running' then return 0 end
if redis.call('HEXISTS', KEYS[2], field) == 1 then return 0 end

append_moves(match, KEYS[3], 1, string.format('[{"kind":"leave","atMs":%d,"seat":%d}]', match.at_ms, ARGV[1]))
redis.call('HSET', KEYS[2], field, 1)
return 1
