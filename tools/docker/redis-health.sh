#!/bin/sh
# The health check of Redis under Compose. It passes once Redis has loaded its data and has room to work.
set -eu
redis-cli ping | grep -q PONG
field() { redis-cli info "$1" | tr -d '\r' | sed -n "s/^$2://p"; }

# The rest is done once after each start of Redis.
checked=${TMPDIR:-/tmp}/cairn-checked-$(field server run_id)
[ ! -e "$checked" ] || exit 0

# New matches are refused from 80% of the limit. If the data already takes more, the limit is raised
# until that last fifth is free again, so that live matches can finish.
limit=$(field memory maxmemory)
needed=$(($(field memory used_memory) * 5 / 4))
if [ "$limit" -gt 0 ] && [ "$needed" -gt "$limit" ]; then
  redis-cli config set maxmemory "$needed" | grep -q OK
  redis-cli eval 'redis.log(redis.LOG_WARNING, ARGV[1])' 0 \
    "The stored data leaves too little room under CAIRN_MAX_MEMORY. The limit is $((needed / 1048576))mb for this run, so that live matches can finish. New matches are refused until old ones expire, or you raise CAIRN_MAX_MEMORY."
fi
touch "$checked"
