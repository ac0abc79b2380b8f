-- One step of a scan over the resident items.
-- ARGV[4]  the cursor
-- Returns the next cursor, then bizIds.
local refused = refusal()
if refused then return refused end

local scan = redis.call('ZSCAN', used, ARGV[4], 'COUNT', 500)
local reply = { scan[1] }
for i = 1, #scan[2], 2 do reply[#reply + 1] = scan[2][i] end
return reply
