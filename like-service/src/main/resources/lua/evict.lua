-- Deletes pages of items that have not been used since the cutoff. An item's count goes with its root.
-- KEYS[5..]  the pages, all of one depth; or one branch and its 16 children
-- ARGV[4]    the cutoff
-- ARGV[5]    1 for a branch with its children: it goes only if they are all absent
-- ARGV[6]    the depth
-- ARGV[7..]  each page's bizId
-- Returns the places, from 0, of the branches that it had to leave.
local refused = refusal()
if refused then return refused end

local cutoff, branches = tonumber(ARGV[4]), {}
local childless = ARGV[5] == '1' and redis.call('EXISTS', unpack(KEYS, 6)) == 0
local times = redis.call('ZMSCORE', used, unpack(ARGV, 7))
for i = 1, #times do
  local page, item = KEYS[4 + i], ARGV[6 + i]
  if times[i] and tonumber(times[i]) < cutoff then
    if not childless and redis.call('SISMEMBER', page, BRANCH) == 1 then
      branches[#branches + 1] = i - 1
    else
      redis.call('DEL', page)
      if ARGV[6] == '0' then
        redis.call('ZREM', counts, item)
        redis.call('ZREM', used, item)
      end
    end
  end
end
return branches
