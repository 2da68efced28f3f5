-- Reads one seat of a free-running match.
--
-- KEYS    match, state
-- ARGV    the game as NAME@VERSION, the seat
-- Result  one answer (see seat.lua): a row with the seat's turn, memory, wait and view, or a refusal

local match, number = read_match(KEYS[1]), tonumber(ARGV[2])
local refusal = refuse_seat(number, match, ARGV[1])
if refusal then return json_answer(cjson.encode(refusal)) end
if match.status ~= 'running' then return json_answer(cjson.encode(refuse('MATCH_ENDED'))) end

state.open(KEYS[2])
local seat = read_seat(number)
return pack_seat(number, match, seat.next_turn, 0, '', seat.memory, '')
