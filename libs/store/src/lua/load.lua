-- Stores a part of a match that is not yet open, with an expiry that create.lua lifts.
-- A second creator that comes late must not write over a match in play.
--
-- KEYS    match, the part's key
-- ARGV    how long to keep it in ms, then a string's value, or a hash's fields and values

if redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call(#ARGV == 2 and 'SET' or 'HSET', KEYS[2], unpack(ARGV, 2))
redis.call('PEXPIRE', KEYS[2], ARGV[1])
