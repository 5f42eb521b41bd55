error.lesson:
  en: 'There is no lesson called "{name}". The lessons are: {known}.'
  zh: 没有名为“{name}”的课。现有的课：{known}。
error.scenario:
  en: 'This lesson has no scenario called "{name}". It has: {known}.'
  zh: 这一课没有名为“{name}”的场景。现有场景：{known}。
error.version:
  en: 'There is no version called "{name}". The stages are: {known}.'
  zh: 没有名为“{name}”的版本。现有的锁：{known}。
error.page:
  en: There is no page at this address.
  zh: 这个地址没有对应的页面。

error.link-length:
  en: This link is longer than the limit of {max} bytes.
  zh: 链接超过了 {max} 字节的上限。
error.link-syntax:
  en: This is not a link to a lesson, or it was damaged on the way.
  zh: 这不是课程链接，或者它在传递途中损坏了。
error.link-format:
  en: 'This link is in format "{value}", which this Lock Lab does not know. It may come from a newer one.'
  zh: 链接的格式版本是“{value}”，当前的 Lock Lab 无法识别。它可能来自更新的版本。
error.link-missing:
  en: 'This link has no "{name}". It was probably cut short when it was copied.'
  zh: 链接里缺少“{name}”，多半是复制时被截断了。
error.link-field:
  en: 'This link is damaged: "{value}" is not a valid {name}.'
  zh: 链接已损坏：“{value}”不是有效的 {name}。
error.step:
  en: This link asks for step {step}, and its run ends at step {last}.
  zh: 链接指向第 {step} 步，但这次运行在第 {last} 步就结束了。

error.range:
  en: '{setting} is {value}, and must be from {min} to {max}.'
  zh: '{setting}是 {value}，它必须在 {min} 到 {max} 之间。'
error.duration:
  en: '{setting} is {value} s, and must be from {min} to {max} s, in whole milliseconds.'
  zh: '{setting}是 {value} 秒，它必须在 {min} 到 {max} 秒之间，且最多精确到毫秒。'
error.too-many-moves:
  en: A run can have at most {max} moves. Go back a few steps, or reset.
  zh: 一次运行最多包含 {max} 个操作。请后退几步，或者重置。
error.cut-off:
  en: The run has reached its limit, so no move can follow. Go back, or reset.
  zh: 运行已达到上限，不能再添加操作。请后退或重置。
error.action:
  en: '"{name}" is not a move that can be made in that form.'
  zh: “{name}”不是有效的操作。
error.target:
  en: 'A move names "{name}", which is not in this run.'
  zh: 有个操作指向“{name}”，但这次运行里没有它。
error.landmark:
  en: 'A move is placed at "{name}", which is not a landmark.'
  zh: 有个操作的位置是“{name}”，但不存在这样的位置。
error.impossible.step:
  en: '{target} has no command to send right now.'
  zh: '{target} 现在没有要发送的命令。'
error.impossible.crash:
  en: '{target} is running nothing, so there is nothing to crash.'
  zh: '{target} 没有在运行任何东西，宕机没有意义。'
error.impossible.restart:
  en: '{target} has not crashed, so it cannot be restarted.'
  zh: '{target} 没有宕机，不需要重启。'
error.impossible.freeze:
  en: '{target} is running nothing, so there is nothing to freeze.'
  zh: '{target} 没有在运行任何东西，无法冻结。'
error.impossible.slow:
  en: '{target} has no work left to slow down.'
  zh: '{target} 已经没有业务要做了，无法让它变慢。'
error.request:
  en: The server did not understand that request. Reload the page.
  zh: 服务器无法理解这个请求，请刷新页面。
error.request-size:
  en: That is too long. A request can be at most {max} bytes.
  zh: 内容太长了，一次请求最多 {max} 字节。
error.redis:
  en: "{outage} Your place is kept, and the lesson goes on when it is back."
  zh: "{outage}你的进度已保留，等它恢复后会自动继续。"
outage.silent: {en: Redis is not answering., zh: Redis 没有响应。}
outage.full: {en: "Redis is out of memory, and takes no writes.", zh: Redis 内存已满，不再接受写入。}
outage.read-only: {en: "Redis is read-only, as a replica is.", zh: Redis 处于只读状态，可能成了从节点。}
outage.busy: {en: "Redis is too busy. It may be loading its data, running a long script, or out of connections.", zh: Redis 忙不过来。它可能正在加载数据、执行很长的脚本，或者连接数已满。}
outage.denied: {en: Redis refuses this server's password or permissions., zh: Redis 不接受本服务器的密码或权限。}
outage.refusing: {en: "Redis refuses commands. It may be out of disk, short of replicas, or part of a cluster.", zh: Redis 拒绝执行命令。它可能磁盘已满、从节点不够，或者属于一个集群。}
error.internal:
  en: Something went wrong on the server. Its log has the details.
  zh: 服务器出错了，详情见服务器日志。
error.seconds:
  en: '"{value}" is not a time. Type a number of seconds, such as 1.5.'
  zh: “{value}”不是有效的时间。请输入秒数，例如 1.5。
error.comparing:
  en: Moves are made in one version. Choose Buggy or Fixed first.
  zh: 操作只能在单个版本里进行，请先切到“有 Bug”或“已修复”。
error.unsolved:
  en: The fix is hidden until you have found the guilty line. The suspects line up at the last step of the run.
  zh: 找到元凶之前，修复方案是隐藏的。嫌疑代码列在这次运行的最后一步。
error.node-silent:
  en: 'Redis node {target} is out of reach at this step.'
  zh: '这一步里 Redis 节点 {target} 连不上。'
error.impossible.hang:
  en: '{target} has no running worker to hang.'
  zh: '{target} 没有正在运行的业务线程，无法让它卡死。'
error.impossible.lost-reply:
  en: '{target} has no further reply that could be lost.'
  zh: '{target} 没有可以再丢失的回复了。'
error.impossible.failover:
  en: '{target} is dead already, or has no replica to take over.'
  zh: '{target} 已经宕机，或者没有可以接替它的从节点。'
error.impossible.node-restart:
  en: '{target} is not a node that can be restarted.'
  zh: '{target} 不是可以重启的节点。'
error.impossible.clock-jump:
  en: '{target} is not a running node, so it has no clock to move.'
  zh: '{target} 不是运行中的节点，没有时钟可拨。'
error.impossible.outage:
  en: '{target} is not a running node, so it cannot be cut off.'
  zh: '{target} 不是运行中的节点，无法让它失联。'
error.unrepeatable:
  en: The lock's code did two different things with the same replies. Keep its state in the lock itself, with no global variables or random numbers.
  zh: 同样的回复，锁的代码却做出了不同的行为。请把状态放在锁对象里，不要用全局变量或随机数。
error.too-fast:
  en: That is more than {max} requests a second. The page will go on in a moment.
  zh: 请求超过了每秒 {max} 次的上限，页面稍后会自动继续。
