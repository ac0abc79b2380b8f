-- Gives some of the unflushed changes that come after a place in the journal.
-- ARGV[4..6]  the place: an epoch, a time, and how many changes it has seen
-- ARGV[7]     about how many changes to send
-- ARGV[8]     the longest backlog to send anything of
-- Returns how many changes are flushed, and how many accepted. Then an id and a text for each entry.
local refused = refusal()
if refused then return refused end

local reply = { flushed, accepted }
if accepted == flushed or accepted - flushed > tonumber(ARGV[8]) then return reply end
if ARGV[4] == epoch and tonumber(ARGV[6]) > tonumber(flushed) then
  add_entries(reply, ARGV[5] .. '-' .. ARGV[6], tonumber(ARGV[7]))
else
  add_entries(reply, (at_checkpoint() or { '0-0' })[1], tonumber(ARGV[7]))
end
return reply
