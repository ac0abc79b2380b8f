-- Answers with each item's count, whether the user likes it and its rule, by walking down from the item's root.
-- KEYS[own..]  for each question and reaction, the pages from its item's root down to the greatest depth
-- ARGV[4..]  for each question, the bizId and the userId
local refused = refusal()
if refused then return refused end

local function look(root, user)
  for depth = 0, MAX_DEPTH do
    local found = redis.call('SMISMEMBER', KEYS[root + depth], user, LEAF, BRANCH)
    if found[3] == 0 then return found[2] == 1 and found[1] or NOT_LOADED, depth end
  end
  return NOT_LOADED, MAX_DEPTH
end

local reply, root = {}, own
for at = 4, #ARGV, 2 do
  for r = 1, width do
    local count = tonumber(redis.call('ZSCORE', counts_of(r), ARGV[at]))
    local kind, depth = look(root, ARGV[at + 1])
    reply[#reply + 1] = answer(count and kind or NOT_LOADED, count, depth)
    root = root + MAX_DEPTH + 1
  end
  add_rules(reply, at, at)
end
return reply
