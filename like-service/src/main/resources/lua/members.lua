-- Returns each page's members, markers included, joined by spaces.
-- KEYS[5..]  the pages
local refused = refusal()
if refused then return refused end

local reply = {}
for i = 5, #KEYS do reply[i - 4] = table.concat(redis.call('SMEMBERS', KEYS[i]), ' ') end
return reply
