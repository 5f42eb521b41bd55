local key, queue, turn = KEYS[1], KEYS[2], KEYS[3]
local id, ms, patience = ARGV[1], ARGV[2], ARGV[3]

if redis.call('GET', turn) ~= id
  and not redis.call('LPOS', queue, id) then
  redis.call('RPUSH', queue, id)
end
if redis.call('EXISTS', key) == 1 then
  return 0
end
-- Call the head of the queue. Its turn will expire.
if redis.call('EXISTS', turn) == 0 then
  local head = redis.call('LPOP', queue)
  redis.call('SET', turn, head, 'PX', patience)
end
if redis.call('GET', turn) ~= id then
  return 0
end
redis.call('DEL', turn)
redis.call('SET', key, id, 'PX', ms)
return 1
