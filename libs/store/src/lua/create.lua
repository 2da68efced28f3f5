-- Opens a match whose header, match info and state are already stored. They were stored with an
-- expiry, so a creator that dies before this step leaves nothing behind.
--
-- KEYS    match, state, log, workers, header, match info, inbox
-- ARGV    the game as NAME@VERSION, seats, turn limit, the generator's state, the pace in ms, its kind, the status
--         ('frozen' for a match that is over before its first move, or else 'running'), and the names
--         for its summary (JSON, or empty)
-- Result  1, also for a repeat; an error if what was stored has expired

if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
if redis.call('EXISTS', KEYS[5]) == 0 then return redis.error_reply('the match took too long to load') end

redis.call('HSET', KEYS[1], 'game', ARGV[1], 'status', ARGV[7], 'seats', ARGV[2], 'length', 0,
  'turns', 0, 'turnLimit', ARGV[3], 'createdAtMs', clock_ms(), 'atMs', 0, 'random', ARGV[4],
  'paceMs', ARGV[5], 'kind', ARGV[6], 'names', ARGV[8])
for _, key in ipairs(KEYS) do redis.call('PERSIST', key) end
return 1
