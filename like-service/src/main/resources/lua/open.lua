-- Opens a closed partition, if it still waits for the epoch (ARGV[3]) that the store has committed.
-- ARGV[4..5]  the checkpoint's time and sequence
if state ~= 'closed' or epoch ~= ARGV[3] or saved_server ~= server then return { 0 } end

clock = math.max(tonumber(clock) or 0, ARGV[4])
local time, wall = now()
redis.call('UNLINK', journal)
redis.call('XADD', journal, ARGV[4] .. '-' .. ARGV[5], 'n', '0', 'changes', '')
save_time(time, 'state', 'open', 'partitions', ARGV[2], 'accepted', ARGV[5], 'flushed', ARGV[5],
  'flushed_time', ARGV[4], 'flushed_at', text(wall), 'littered', '1')
return { 1 }
