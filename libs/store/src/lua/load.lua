-- Stores part of a match that is not yet open, with an expiry that create.lua removes. It does nothing once
-- the match is open, so that a second, slower creator cannot overwrite a running match.
--
-- KEYS    match, the part's key
-- ARGV    how long to keep it in ms, the command (SETRANGE or HSET), and the command's arguments

if redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call(ARGV[2], KEYS[2], unpack(ARGV, 3))
redis.call('PEXPIRE', KEYS[2], ARGV[1])
