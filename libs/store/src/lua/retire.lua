-- Takes an ended match off the live list and counts its winners, atomically. Referees retry this while the
-- match is on the list, and it does nothing afterwards, so each win is counted exactly once.
--
-- KEYS    live matches, leaderboard
-- ARGV    the match's id, then each winner

-- The removal comes first, so that this also runs when Redis is out of memory, as finish.lua explains.
if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return end
for at = 2, #ARGV do redis.call('ZINCRBY', KEYS[2], -1, ARGV[at]) end
