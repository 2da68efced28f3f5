-- A match's state hash. Redis does not roll back, so a script that fails half way must not have
-- written anything. Changes stay in memory until `state.serialize` turns them into commands.
--
-- A field is named by a word and a number, as in `seat:3`. It holds a row of values in MessagePack, or a page
-- of an array. Both are binary, because formatting numbers as text is slow in Lua.

local state = {}
do
  -- As in fields.ts: a page is 16 little-endian doubles.
  local PAGE_ITEMS, PAGE_FORMAT = 16, '<dddddddddddddddd'
  local EMPTY_PAGE = string.rep('\0', PAGE_ITEMS * 8)
  local names = {}
  -- What has been read, and what has been changed.
  local key, tables, pages, unsaved_rows, unsaved_tables, unsaved_pages

  local function field_of(word, number)
    local known = names[word]
    if not known then known = {}; names[word] = known end
    local field = known[number]
    if not field then field = word .. ':' .. number; known[number] = field end
    return field
  end

  function state.open(state_key)
    key, tables, pages, unsaved_rows, unsaved_tables, unsaved_pages = state_key, {}, {}, {}, {}, {}
  end

  -- A row's values, or none.
  function state.row(word, number)
    local field = field_of(word, number)
    return cmsgpack.unpack(unsaved_rows[field] or redis.call('HGET', key, field) or '')
  end

  function state.set_row(word, number, ...)
    unsaved_rows[field_of(word, number)] = cmsgpack.pack(...)
  end

  -- Reads a row that is one table. After changing the table, call `state.set` to have it saved.
  function state.get(word, number)
    local field = field_of(word, number)
    local value = tables[field]
    if not value then value = state.row(word, number); tables[field] = value end
    return value
  end

  function state.set(word, number, value)
    unsaved_tables[field_of(word, number)] = value
  end

  -- An array of numbers is kept in small pages, so an item costs the same at any size.
  local function read_page(array, first)
    local field = field_of(array, first / PAGE_ITEMS)
    local page = { struct.unpack(PAGE_FORMAT, redis.call('HGET', key, field) or EMPTY_PAGE) }
    -- struct.unpack adds its end position as a last item. Store the field's name there instead.
    page[PAGE_ITEMS + 1] = field
    pages[array] = pages[array] or {}
    pages[array][first] = page
    return page
  end

  -- Items are counted from 0.
  function state.item(array, index)
    local offset, known = index % PAGE_ITEMS, pages[array]
    return (known and known[index - offset] or read_page(array, index - offset))[offset + 1]
  end

  function state.set_item(array, index, value)
    local offset, known = index % PAGE_ITEMS, pages[array]
    local page = known and known[index - offset] or read_page(array, index - offset)
    if page[offset + 1] ~= value then page[offset + 1], unsaved_pages[page[PAGE_ITEMS + 1]] = value, page end
  end

  -- Appends the commands that store every change to `commands`. It may fail, but it writes nothing.
  function state.serialize(commands)
    for field, value in pairs(unsaved_tables) do unsaved_rows[field] = cmsgpack.pack(value) end
    for field, page in pairs(unsaved_pages) do unsaved_rows[field] = struct.pack(PAGE_FORMAT, unpack(page, 1, PAGE_ITEMS)) end
    local list, length = {}, 0
    for field, bytes in pairs(unsaved_rows) do
      list[length + 1], list[length + 2], length = field, bytes, length + 2
    end
    -- Lua can pass only some 8,000 arguments to one call.
    for from = 1, length, 2000 do
      commands[#commands + 1] = { 'HSET', key, unpack(list, from, math.min(from + 1999, length)) }
    end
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
