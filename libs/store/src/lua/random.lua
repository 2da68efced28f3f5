-- sfc32 with rejection sampling. It must give the same numbers as libs/engine/src/random.ts. Lua's own
-- math.random would restart its sequence with Redis.

local random = {}
do
  local TWO_TO_32 = 2 ^ 32
  local bxor, rshift, rol = bit.bxor, bit.rshift, bit.rol
  local a, b, c, counter

  function random.load(bytes)
    a, b, c, counter = struct.unpack('<I4I4I4I4', bytes)
  end

  function random.dump()
    return struct.pack('<I4I4I4I4', a, b, c, counter)
  end

  -- A whole number from 0 to bound - 1. Arithmetic is used where it can be, since each `bit` function is a call.
  function random.below(bound)
    if bound < 1 then error('nothing to draw from') end
    local even_up_to = TWO_TO_32 - TWO_TO_32 % bound
    while true do
      local word = (a + b + counter) % TWO_TO_32
      counter = (counter + 1) % TWO_TO_32
      a = bxor(b, rshift(b, 9)) % TWO_TO_32
      b = c * 9 % TWO_TO_32
      c = (rol(c, 21) + word) % TWO_TO_32
      if word < even_up_to then return word % bound end
    end
  end
end
