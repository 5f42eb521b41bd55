
end
-- Lock Lab's tracer. It lists the commands of the script above, and holds back PUBLISH.
local sent, traced = {}, setmetatable({}, {__index = redis})
for _, how in ipairs({'call', 'pcall'}) do
  traced[how] = function(...)
    local command = {...}
    for i = 1, math.max(select('#', ...), 1) do
      if type(command[i]) == 'number' then
        command[i] = string.format('%.17g', command[i])
      elseif type(command[i]) ~= 'string' then
        return redis[how](...) -- which refuses it
      end
    end
    sent[#sent + 1] = command
    if #command == 3 and string.find(string.upper(command[1]), 'PUBLISH') then
      return 0
    end
    return redis[how](...)
  end
end
local finished, reply = pcall(script, traced)
return {sent, finished, reply or false}
