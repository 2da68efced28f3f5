-- Runs another script several times. That script comes before this one, as the function `run_one(KEYS, ARGV)`.
--
-- KEYS    the keys of each run
-- ARGV    the number of runs, and then the arguments of each run
-- Result  the result of each run

local runs = tonumber(ARGV[1])
local keys, args, results = #KEYS / runs, (#ARGV - 1) / runs, {}
for run = 1, runs do
  local own_keys = { unpack(KEYS, (run - 1) * keys + 1, run * keys) }
  local own_args = { unpack(ARGV, (run - 1) * args + 2, run * args + 1) }
  -- A nil would end the list, whereas Redis sends false as nil.
  results[run] = run_one(own_keys, own_args) or false
end
return results
