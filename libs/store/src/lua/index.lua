-- Lists a match that is about to be created. A repeat changes nothing, even after the match has ended.
--
-- KEYS    all matches, live matches
-- ARGV    the match's id, the time, the most live matches (0 for no limit)
-- Result  1, or nil at the limit

local id, now_ms, most = ARGV[1], ARGV[2], tonumber(ARGV[3])
if redis.call('ZSCORE', KEYS[1], id) then return 1 end
if most > 0 and redis.call('ZCARD', KEYS[2]) >= most then return nil end

redis.call('ZADD', KEYS[1], now_ms, id)
redis.call('ZADD', KEYS[2], now_ms, id)
return 1
