-- Records that Redis may hold data of a newer layout than before. It never lowers the number.
--
-- KEYS    layout
-- ARGV    the layout

if (tonumber(redis.call('GET', KEYS[1])) or 0) >= tonumber(ARGV[1]) then return end
-- The deletion comes first, so that this also runs when Redis is out of memory, as finish.lua explains.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1])
