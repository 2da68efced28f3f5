-- A match's state hash. Redis does not roll back, so a script that fails half way must not have
-- written anything. Changes stay in memory until `state.encode` and then `state.save` are called.
--
-- A field is named by a word and a number, as in `seat:3`. It holds a row, in MessagePack or packed with `struct`,
-- or a page of an array. All are binary, because formatting numbers as text is slow in Lua.

-- The first byte of whatever is packed with `struct`. No MessagePack and no JSON begins with it, so both forms can be
-- told apart, and a Cairn that knows only layout 1 fails on a packed row before it has written anything.
local PACKED = 0xc1

local state = {}
do
  local call, unpack, first_byte = redis.call, unpack, string.byte
  local pack_struct, unpack_struct, pack_row, unpack_row = struct.pack, struct.unpack, cmsgpack.pack, cmsgpack.unpack
  -- As in fields.ts: a page is 16 little-endian doubles.
  local PAGE_ITEMS, PAGE_FORMAT = 16, '<dddddddddddddddd'
  local EMPTY_PAGE = string.rep('\0', PAGE_ITEMS * 8)

  -- A call opens many matches, whose fields have the same names. So each field has one slot, `slots[word][number]`,
  -- which they all use. Its `value` belongs to the open match only if `read_in` equals `opened`.
  local function new_slots()
    local function add_slot(of_word, number)
      local slot = { field = of_word.prefix .. number, value = false, read_in = 0, changed_in = 0 }
      of_word[number] = slot
      return slot
    end
    local adds_slots = { __index = add_slot }
    local function add_word(slots, word)
      slots[word] = setmetatable({ prefix = word .. ':' }, adds_slots)
      return slots[word]
    end
    return setmetatable({}, { __index = add_word })
  end
  local rows, tables, pages = new_slots(), new_slots(), new_slots()

  local key, opened = nil, 0
  -- Two items for each change: its slot and the function that encodes its value. `state.encode` replaces them
  -- with the field's name and bytes.
  local changes, length = {}, 0

  function state.open(state_key)
    key, opened, length = state_key, opened + 1, 0
  end

  local function add_change(slot, encode)
    slot.read_in, slot.changed_in = opened, opened
    changes[length + 1], changes[length + 2], length = slot, encode, length + 2
  end

  -- A row's bytes, or false.
  function state.bytes(word, number)
    local slot = rows[word][number]
    return slot.read_in == opened and slot.value or call('HGET', key, slot.field)
  end

  function state.set_bytes(word, number, bytes)
    local slot = rows[word][number]
    slot.value = bytes
    if slot.changed_in ~= opened then add_change(slot, false) end
  end

  -- A row's values, or none.
  function state.row(word, number)
    return unpack_row(state.bytes(word, number) or '')
  end

  function state.set_row(word, number, ...)
    state.set_bytes(word, number, pack_row(...))
  end

  -- Has `state.set` save a word's rows as `pack(table)`, which must begin with PACKED. It is faster than MessagePack.
  -- `state.get` reads both forms.
  local packers, unpackers = {}, {}
  function state.pack_rows(word, pack, unpack_packed)
    packers[word], unpackers[word] = pack, unpack_packed
  end

  -- Reads a row that is one table. After changing the table, call `state.set` to have it saved.
  function state.get(word, number)
    local slot = tables[word][number]
    if slot.read_in ~= opened then
      local bytes = call('HGET', key, slot.field) or ''
      slot.value, slot.read_in = (first_byte(bytes) == PACKED and unpackers[word] or unpack_row)(bytes), opened
    end
    return slot.value
  end

  function state.set(word, number, value)
    local slot = tables[word][number]
    slot.value = value
    if slot.changed_in ~= opened then add_change(slot, packers[word] or pack_row) end
  end

  -- An array of numbers is kept in small pages, so an item costs the same at any size.
  local function read_page(slot)
    slot.value, slot.read_in = { unpack_struct(PAGE_FORMAT, call('HGET', key, slot.field) or EMPTY_PAGE) }, opened
  end

  local function pack_page(page)
    return pack_struct(PAGE_FORMAT, unpack(page, 1, PAGE_ITEMS))
  end

  -- Items are counted from 0.
  function state.item(array, index)
    local offset = index % PAGE_ITEMS
    local slot = pages[array][(index - offset) / PAGE_ITEMS]
    if slot.read_in ~= opened then read_page(slot) end
    return slot.value[offset + 1]
  end

  function state.set_item(array, index, value)
    local offset = index % PAGE_ITEMS
    local slot = pages[array][(index - offset) / PAGE_ITEMS]
    if slot.read_in ~= opened then read_page(slot) end
    if slot.value[offset + 1] == value then return end
    slot.value[offset + 1] = value
    if slot.changed_in ~= opened then add_change(slot, pack_page) end
  end

  -- Turns every change into bytes. It may fail, but it writes nothing.
  function state.encode()
    for at = 1, length, 2 do
      local slot, encode = changes[at], changes[at + 1]
      changes[at], changes[at + 1] = slot.field, encode and encode(slot.value) or slot.value
    end
  end

  function state.save()
    -- Lua can pass only some 8,000 arguments to one call.
    for from = 1, length, 2000 do call('HSET', key, unpack(changes, from, math.min(from + 1999, length))) end
  end
end

-- A short list of whole numbers as text, with commas between. It is twice as fast as `table.concat`.
local integers
do
  local formats = { [0] = '' }
  function integers(list)
    formats[#list] = formats[#list] or '%d' .. string.rep(',%d', #list - 1)
    return string.format(formats[#list], unpack(list))
  end
end
