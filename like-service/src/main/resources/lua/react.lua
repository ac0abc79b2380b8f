-- Gives and takes back reactions. On an exclusive type, the user's old one goes in the same step. It follows writing.lua.
-- KEYS[6..]   counts and used of each reaction after the first; then, for each change and reaction, the pages from the
--             item's root down to the declared depth
-- ARGV[6]     the declared depths, a digit for each change and reaction
-- ARGV[7..8]  the number of reactions, and 1 if they are exclusive
-- ARGV[9..]   the bizIds, the userIds, the actions without a reaction's mark, and the places of their reactions from 1,
--             or 0 to take all back; last, each reaction's mark
-- Returns the number of changes accepted in this epoch. Then, for each change, its outcome and an answer for each reaction.
local depths, width, exclusive = ARGV[6], tonumber(ARGV[7]), ARGV[8] == '1'
local n = #depths / width
local counts_of, used_of, scores, moved, marks = { counts }, { used }, {}, {}, { unpack(ARGV, 9 + 4 * n) }
for r = 2, width do counts_of[r], used_of[r] = KEYS[2 + 2 * r], KEYS[3 + 2 * r] end
for r = 1, width do scores[r], moved[r] = redis.call('ZMSCORE', counts_of[r], unpack(ARGV, 9, 8 + n)), {} end

local root = 4 + 2 * width

-- Whether the user holds the reaction (YES or NO), or what is in the way. A count of 0 says NO without a page.
local function find(i, r, item, user)
  local declared = string.byte(depths, (i - 1) * width + r) - 48
  local count = moved[r][item] or tonumber(scores[r][i])
  local kind, depth, page, size = locate(root, declared)
  if not count then
    kind = NOT_LOADED
  elseif page then
    kind = count > 0 and redis.call('SISMEMBER', page, user) or NO
  elseif count == 0 and kind == NOT_LOADED then
    kind, page, size = NO, KEYS[root + depth], 0
  end
  root = root + declared + 1
  return { kind = kind, count = count, depth = depth, page = page, size = size, mark = marks[r] }
end

local function set(place, holds, item, user, action)
  if holds then redis.call('SADD', place.page, LEAF, user) else redis.call('SREM', place.page, user) end
  place.kind, place.count = holds and YES or NO, place.count + (holds and 1 or -1)
  note(item, user, action .. place.mark)
end

local function apply(places, target, item, user, action)
  local old
  for _, place in ipairs(places) do
    if place.kind > YES then return place.kind end
    if exclusive and place.kind == YES and place ~= target then old = place end
  end
  -- Where a user holds one reaction, a click on any of them speaks for all.
  local liked, mark = is_like(action), exclusive and '' or target.mark
  if is_overtaken(item, user, mark, action) then return NO end
  if liked and target.kind == NO and is_full(target.size, target.depth) then return PAGE_FULL end
  remember_click(item, user, mark, action)
  if liked == (target.kind == YES) then return NO end
  if liked and old then set(old, false, item, user, '-' .. string.sub(action, 2, 2) .. ';s') end
  set(target, liked, item, user, action)
  return YES
end

local reply = { 0 }
for i = 1, n do
  local item, user, places, outcome = ARGV[8 + i], ARGV[8 + n + i], {}, NO
  for r = 1, width do places[r] = find(i, r, item, user) end
  local target = places[tonumber(ARGV[8 + 3 * n + i])]
  for _, each in ipairs(target and { target } or places) do
    outcome = math.max(outcome, apply(places, each, item, user, ARGV[8 + 2 * n + i]))
  end
  reply[#reply + 1] = answer(outcome, nil, target and target.depth or 0)
  for r, place in ipairs(places) do
    if outcome == YES then moved[r][item] = place.count end
    reply[#reply + 1] = answer(place.kind, place.count, place.depth)
  end
end

for r = 1, width do save_counts(counts_of[r], used_of[r], moved[r]) end
reply[1] = append_entry()
return reply
