-- Reads one seat of a free-running match.
--
-- KEYS    match, state
-- ARGV    the game as NAME@VERSION, the seat
-- Result  JSON: the seat's status with its strategy's memory, or a refusal

local match, number = read_match(KEYS[1]), tonumber(ARGV[2])
local refusal = refuse_seat(number, match, ARGV[1])
if refusal then return cjson.encode(refusal) end
if match.status ~= 'running' then return cjson.encode(refuse('MATCH_ENDED')) end

state.open(KEYS[2])
local seat = read_seat(number)
return seat_status(number, seat, match, ',"memory":' .. cjson.encode(seat.memory))
