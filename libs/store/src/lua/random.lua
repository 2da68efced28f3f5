-- sfc32 with rejection sampling. It must give the same numbers as libs/engine/src/random.ts. Lua's own
-- math.random would restart its sequence with Redis.

local random = {}
do
  local TWO_TO_32 = 2 ^ 32
  local tobit, bxor, lshift, rshift, rol = bit.tobit, bit.bxor, bit.lshift, bit.rshift, bit.rol
  local a, b, c, counter

  function random.load(bytes)
    a, b, c, counter = struct.unpack('<i4i4i4i4', bytes)
  end

  function random.dump()
    return struct.pack('<i4i4i4i4', a, b, c, counter)
  end

  local function next_word()
    local word = tobit(a + b + counter)
    counter = tobit(counter + 1)
    a = bxor(b, rshift(b, 9))
    b = tobit(c + lshift(c, 3))
    c = tobit(rol(c, 21) + word)
    return word % TWO_TO_32
  end

  -- A whole number from 0 to bound - 1.
  function random.below(bound)
    assert(bound >= 1, 'nothing to draw from')
    local even_up_to = TWO_TO_32 - TWO_TO_32 % bound
    while true do
      local word = next_word()
      if word < even_up_to then return word % bound end
    end
  end
end
