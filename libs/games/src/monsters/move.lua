-- Monsters' part of the atomic step, which libs/store/src/lua/commit.lua runs. rules.ts is the
-- same rules in TypeScript, and the referee checks that the two agree. A move touches two cities,
-- whatever the size of the map.
--
-- world:0   { standing, herds, busyHerds, plans, maxMoves, stayMs }
-- cities    an array of 8 for each city: its four roads, its occupant, its index in `standing`
-- standing  an array of the cities that stand
-- monsters  an array of 4 for each monster: its city, its moves, 1 if it is dead
-- herd:N    an array: the size of a binary heap, then 3 for each plan in it: due, order, monster
--
-- Cities and monsters are padded, so that none lies across two pages.

local NONE = -1
local OCCUPANT, PLACE = 4, 5
local CITY, MOVES, DEAD = 0, 1, 2

local function of_city(city, field) return state.item('cities', city * 8 + field) end
local function set_city(city, field, value) state.set_item('cities', city * 8 + field, value) end
local function of_monster(monster, field) return state.item('monsters', monster * 4 + field) end
local function set_monster(monster, field, value) state.set_item('monsters', monster * 4 + field, value) end

-- A heap's positions are counted from 1.
local function plan_at(herd, at)
  return { state.item(herd, at * 3 - 2), state.item(herd, at * 3 - 1), state.item(herd, at * 3) }
end

local function sooner(one, other)
  return one[1] < other[1] or (one[1] == other[1] and one[2] < other[2])
end

local function next_plan(herd)
  return state.item(herd, 0) > 0 and plan_at(herd, 1) or nil
end

-- Puts a plan in place of the herd's next one, and lets it sink to where it belongs.
local function replace_next(herd, plan)
  local size, at = state.item(herd, 0), 1
  while true do
    local child = at * 2
    local below = child <= size and plan_at(herd, child)
    local right = child < size and plan_at(herd, child + 1)
    if right and sooner(right, below) then child, below = child + 1, right end
    local kept = below and sooner(below, plan) and below or plan
    for field = 1, 3 do state.set_item(herd, at * 3 - 3 + field, kept[field]) end
    if kept == plan then return end
    at = child
  end
end

-- Moves a herd on from its next plan, to `plan` if the monster has made another, and past the
-- plans of monsters that have been killed since they made them.
local function advance(world, herd, plan)
  repeat
    if not plan then
      local size = state.item(herd, 0)
      plan = plan_at(herd, size)
      state.set_item(herd, 0, size - 1)
    end
    replace_next(herd, plan)
    plan = nil
    local front = next_plan(herd)
    if not front then world.busyHerds = world.busyHerds - 1 end
  until not front or of_monster(front[3], DEAD) == 0
end

-- A random standing city: any for a monster that lands, or else one that a road leads to. Nil if none is left.
local function draw_city(world, from)
  if from == NONE then
    return world.standing > 0 and state.item('standing', random.below(world.standing)) or nil
  end
  local ways = { 0, 1, 2, 3 }
  while #ways > 0 do
    local to = of_city(from, table.remove(ways, random.below(#ways) + 1))
    if to ~= NONE and of_city(to, PLACE) ~= NONE then return to end
  end
end

local function draw_stay(world)
  local least, most = unpack(world.stayMs)
  return least == most and least or least + random.below(most - least + 1)
end

local function fight(world, city, fighters)
  -- The last standing city takes the fallen one's place in the list.
  world.standing = world.standing - 1
  local last, place = state.item('standing', world.standing), of_city(city, PLACE)
  state.set_item('standing', place, last)
  set_city(last, PLACE, place)
  set_city(city, PLACE, NONE)
  set_city(city, OCCUPANT, NONE)

  for _, monster in ipairs(fighters) do set_monster(monster, DEAD, 1) end
  for _, monster in ipairs(fighters) do
    local herd = 'herd:' .. (monster - 1) % world.herds
    local plan = next_plan(herd)
    if plan and plan[3] == monster then advance(world, herd) end
  end
end

-- Returns what chance gave: the city entered, and the stay there.
local function step(world, herd, monster, at_ms)
  local from, moves = of_monster(monster, CITY), of_monster(monster, MOVES)
  local city = draw_city(world, from)
  if not city then
    advance(world, herd)
    return {}
  end

  local other = of_city(city, OCCUPANT)
  if from ~= NONE then
    set_city(from, OCCUPANT, NONE)
    moves = moves + 1
  end
  set_monster(monster, CITY, city)
  set_monster(monster, MOVES, moves)
  if other ~= NONE then
    fight(world, city, { monster, other })
    return { city }
  end

  set_city(city, OCCUPANT, monster)
  local stay_ms = moves < world.maxMoves and draw_stay(world) or nil
  advance(world, herd, stay_ms and { at_ms + stay_ms, world.plans, monster })
  if stay_ms then world.plans = world.plans + 1 end
  return { city, stay_ms }
end

local game = {}

function game.move(seat, action, at_ms)
  local world, herd = state.get('world', 0), 'herd:' .. seat
  local plan = next_plan(herd)
  if action.city or action.stayMs then return refuse('NOT_STEERED') end
  if not plan or plan[3] ~= action.monster then return refuse('NOT_NEXT') end
  if at_ms < plan[1] then return refuse('NOT_DUE') end

  local chance = step(world, herd, action.monster, at_ms)
  state.set('world', 0, world)
  return { chance = chance, turns = 1, freeze = world.busyHerds == 0 }
end

function game.look(seat, at_ms)
  local plan = next_plan('herd:' .. seat)
  if not plan then return '{"monster":null}', nil end
  return '{"monster":' .. plan[3] .. '}', math.max(plan[1] - at_ms, 0)
end

function game.forced(seat, at_ms)
  -- The view names the herd's next monster, so it has the same form as the herd's action.
  local view, wait_ms = game.look(seat, at_ms)
  return wait_ms == 0 and view or nil
end
