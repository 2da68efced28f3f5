-- The referee's only write to a running phased match. It atomically appends the accepted entries, stores the
-- strategies' memories, the next asks and the clock, and deletes the processed messages from the inbox.
--
-- KEYS    match, state, log, workers, inbox, the referee's lease
-- ARGV    the lease's value, the log's length as the referee knows it, the entries (JSON),
--         JSON { count, atMs, turns, frozen, set, unset, workers, processedIds }, the `decided` channel,
--         the acknowledgements (JSON), the `appended` channel, and JSON { clock, checkpoint } for it
-- Result  'APPENDED', or the name of a refusal

local lease, length, moves, change = ARGV[1], tonumber(ARGV[2]), ARGV[3], cjson.decode(ARGV[4])
local match = read_match(KEYS[1])

if not match then return 'NO_SUCH_MATCH' end
if lease ~= redis.call('GET', KEYS[6]) then return 'LEASE_LOST' end
if length ~= match.length then return 'STALE_LOG' end
if match.status ~= 'running' then return 'MATCH_ENDED' end
local now_ms = match.at_ms

-- Writes that need memory come first. A full Redis refuses either a script's first such write or none.
if change.count > 0 then
  match.turns, match.at_ms = change.turns, change.atMs
  if change.frozen then match.status = 'frozen' end
  append_moves(match, KEYS[3], change.count, moves)
end
for field, value in pairs(change.set) do redis.call('HSET', KEYS[2], field, value) end
for _, worker in ipairs(change.workers) do redis.call('SADD', KEYS[4], worker) end
for _, field in ipairs(change.unset) do redis.call('HDEL', KEYS[2], field) end
for _, id in ipairs(change.processedIds) do redis.call('XDEL', KEYS[5], id) end
-- The events are only an optimisation, so a failure to publish them is ignored.
redis.pcall('PUBLISH', ARGV[5], ARGV[6])
local times = string.format('[%d,%d,%d,', length, now_ms, match.at_ms)
redis.pcall('PUBLISH', ARGV[7], times .. moves .. ',' .. ARGV[6] .. ',' .. ARGV[8] .. ']')
return 'APPENDED'
