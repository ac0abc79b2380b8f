-- KEYS[own]    the clicks
-- ARGV[4..]  likes, as click_of takes them
-- Returns the time of each one's last remembered click, or 0.
local reply = {}
for at = 4, #ARGV do reply[at - 3] = redis.call('ZSCORE', KEYS[own], click_of(ARGV[at])) or 0 end
return reply
