local key, id, channel = KEYS[1], ARGV[1], ARGV[2]

if redis.call('GET', key) ~= id then
  return 0
end
redis.call('DEL', key)
-- Only those who are subscribed now will hear this.
redis.call('PUBLISH', channel, 'free')
return 1
