-- Returns the most liked resident items: a bizId and a count for each.
-- ARGV[4]  how many
local refused = refusal()
if refused then return refused end

return redis.call('ZRANGE', counts, '+inf', '(0', 'BYSCORE', 'REV', 'LIMIT', 0, ARGV[4], 'WITHSCORES')
