-- Returns each page's members, markers included, joined by spaces.
-- KEYS[own..]  the pages
local refused = refusal()
if refused then return refused end

local reply = {}
for i = own, #KEYS do reply[#reply + 1] = table.concat(redis.call('SMEMBERS', KEYS[i]), ' ') end
return reply
