-- Answers with each item's count, and whether the user likes it.
-- KEYS[5..]  for each question with a user, the pages from its item's root down to its declared depth
-- ARGV[4]    the declared depths, a digit for each question
-- ARGV[5..]  the bizIds, then the userIds, where 0 asks for the count alone
local refused = refusal()
if refused then return refused end

local function look(root, declared, user)
  for depth = declared, 0, -1 do
    local found = redis.call('SMISMEMBER', KEYS[root + depth], user, LEAF)
    if found[2] == 1 then return found[1], depth end
    if redis.call('SISMEMBER', KEYS[root + depth], BRANCH) == 1 then
      return depth == declared and DEEPER or MISSING, depth + 1
    end
  end
  return MISSING, 0
end

local depths = ARGV[4]
local n = #depths
local scores = redis.call('ZMSCORE', counts, unpack(ARGV, 5, 4 + n))
local reply, root = {}, 5
for i = 1, n do
  local user, count, kind, depth = ARGV[4 + n + i], tonumber(scores[i]), NO, 0
  if user ~= '0' then
    local declared = string.byte(depths, i) - 48
    if count then kind, depth = look(root, declared, user) end
    root = root + declared + 1
  end
  reply[i] = answer(count and kind or MISSING, count, depth)
end
return reply
