local key, queue = KEYS[1], KEYS[2]
local id, ms = ARGV[1], ARGV[2]

if not redis.call('LPOS', queue, id) then
  redis.call('RPUSH', queue, id)
end
if redis.call('EXISTS', key) == 1 then
  return 0
end
-- BUG: the head of the queue may never come.
if redis.call('LINDEX', queue, 0) ~= id then
  return 0
end
redis.call('LPOP', queue)
redis.call('SET', key, id, 'PX', ms)
return 1
