-- Stores a service's announcement if one is given, and lists the services that are alive. It uses only
-- Redis's clock, so the services' clocks need not agree.
--
-- KEYS    services
-- ARGV    nothing, or a service's id, its announcement (JSON) and how long that holds in ms
-- Result  the announcements that still hold

local now_ms = clock_ms()
if ARGV[1] then
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %s', now_ms + ARGV[3], ARGV[2]))
end

local fields, alive = redis.call('HGETALL', KEYS[1]), {}
for at = 1, #fields, 2 do
  local until_ms, announcement = string.match(fields[at + 1], '^(%d+) (.*)$')
  if tonumber(until_ms) > now_ms then
    alive[#alive + 1] = announcement
  else
    redis.call('HDEL', KEYS[1], fields[at])
  end
end
return alive
