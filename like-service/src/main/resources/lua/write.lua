-- Installs what the changes bring along, then gives and takes back likes and reactions, and journals those that changed
-- something. On an exclusive type, the user's old reaction goes in the same step. An item that lacks a count or a page is
-- stamped for its load. It follows installing.lua, writing.lua and ruling.lua.
-- KEYS[own+1..]  those of install; then, for each change and reaction, the pages from the item's root down to the declared depth
-- ARGV[6..]      those of install; then the declared depths, a digit for each change and reaction; a letter for each change,
--                from A for the first reaction, @ to take all back, or ? for a new rule; the bizIds; the userIds; the
--                actions, without a reaction's mark; each reaction's mark; and those of ruling.lua
-- Returns the number of changes accepted in this epoch, and the time. Then, for each change, its outcome, an answer for
-- each reaction, and the item's rule.
local root, at = install(own + 1, 6, time)
local depths, targets = ARGV[at], ARGV[at + 1]
local n, before = #targets, at + 1
local has_reactions, exclusive = string.find(layout, ' of ', 1, true), string.find(layout, ' one of ', 1, true)

-- For each reaction: the counts, and where the change at hand stands in it.
local places = {}
for r = 1, width do
  local scores = redis.call('ZMSCORE', counts_of(r), unpack(ARGV, before + 1, before + n))
  places[r] = { scores = scores, moved = {}, mark = ARGV[before + 3 * n + r] }
end

-- Whether the user holds the reaction (YES or NO), or what is in the way. Most reactions of an item have the count 0, which
-- says NO without a page.
local function find(place, declared, count, user)
  local kind, depth, page, size = locate(root, declared)
  if not count then
    kind = NOT_LOADED
  elseif page then
    kind = redis.call('SISMEMBER', page, user)
  elseif has_reactions and count == 0 and kind == NOT_LOADED then
    kind, page, size = NO, KEYS[root + depth], 0
  end
  place.kind, place.count, place.depth, place.page, place.size = kind, count, depth, page, size
  root = root + declared + 1
  return kind
end

local function set(place, holds, item, user, action)
  if holds then redis.call('SADD', place.page, LEAF, user) else redis.call('SREM', place.page, user) end
  place.kind, place.count = holds and YES or NO, place.count + (holds and 1 or -1)
  place.moved[item] = place.count
  note(item, user, action .. place.mark)
end

local function apply(target, item, user, action)
  -- Where a user holds one reaction, a click on any of them speaks for all.
  local liked, mark = string.byte(action) == 43, exclusive and '' or target.mark -- '+'
  if is_overtaken(item, user, mark, action) then return NO end
  if liked and target.kind == NO and target.size >= PAGE_SIZE and target.depth < MAX_DEPTH then return PAGE_FULL end
  remember_click(item, user, mark, action)
  if liked == (target.kind == YES) then return NO end
  for r = 1, liked and exclusive and width or 0 do
    if places[r].kind == YES then set(places[r], false, item, user, '-' .. string.sub(action, 2, 2) .. ';s') end
  end
  set(target, liked, item, user, action)
  return YES
end

local reply, rule_of = { 0, time }, read_rules(before + 1, before + n)
for i = 1, n do
  local item, user, target, outcome = ARGV[before + i], ARGV[before + n + i], string.byte(targets, i) - 64, NO
  for r = 1, width do
    local place = places[r]
    local kind = find(place, string.byte(depths, (i - 1) * width + r) - 48, place.moved[item] or tonumber(place.scores[i]), user)
    if kind > YES then outcome = math.max(outcome, kind) end
  end
  local action = ARGV[before + 2 * n + i]
  if not places[1].count then
    outcome = NOT_LOADED
  elseif target < 0 then
    outcome = set_rule(rule_of, item, user, action)
  elseif is_ruled_out(rule_of[item], user, action) then
    outcome = RULED
  end
  if outcome == NOT_LOADED then
    stamp(item, time)
  elseif outcome == NO and target > 0 then
    outcome = apply(places[target], item, user, action)
  elseif outcome == NO and target == 0 then
    for r = 1, width do outcome = math.max(outcome, apply(places[r], item, user, action)) end
  end
  reply[#reply + 1] = answer(outcome, nil, target > 0 and places[target].depth or 0)
  for r = 1, width do reply[#reply + 1] = answer(places[r].kind, places[r].count, places[r].depth) end
  reply[#reply + 1] = rule_of[item] or 0
end

for r = 1, width do save_counts(r, places[r].moved) end
reply[1] = append_entry()
return reply
