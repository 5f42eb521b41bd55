the-console: {en: the console, zh: 控制台}
action.type: {en: Type a command, zh: 输入命令}
move.type: {en: "Type {line}", zh: "输入 {line}"}

error.console.empty:
  en: Type a command, such as GET lock.
  zh: 请输入一条命令，例如 GET lock。
error.console.quotes:
  en: A quote is not closed, or its closing quote is not followed by a space.
  zh: 引号没有闭合，或者右引号后面少了空格。
error.console.command:
  en: "This console does not run {name}. It runs: {allowed}."
  zh: "控制台不支持 {name}。可用的命令：{allowed}。"
error.console.option:
  en: "This console does not take {name} there. The form is: {usage}"
  zh: "控制台不支持在这个位置使用 {name}。用法：{usage}"
error.console.reserved:
  en: This line uses a word that Lock Lab reserves. Try another.
  zh: 这条命令用到了 Lock Lab 的保留字，请换一个。
error.console.limit.line:
  en: A line can be at most {max} bytes long.
  zh: 一行命令最长 {max} 字节。
error.console.limit.key:
  en: A key's name can be at most {max} bytes long.
  zh: key 的名字最长 {max} 字节（一个汉字占 3 字节）。
error.console.limit.value:
  en: A value or a field can be at most {max} bytes long.
  zh: 值和字段名最长 {max} 字节（一个汉字占 3 字节）。
error.console.limit.keys:
  en: A run can have at most {max} keys. DEL one first.
  zh: 一次运行最多有 {max} 个 key，请先用 DEL 删掉一个。
error.console.limit.fields:
  en: A hash, a list or a sorted set can have at most {max} entries. Remove one first.
  zh: 一个 hash、列表或有序集合最多有 {max} 项，请先删掉一项。
error.link-full:
  en: This move would make the run's link longer than {max} bytes. Go back a few steps, or reset.
  zh: 加上这个操作，链接就会超过 {max} 字节。请后退几步，或者重置。
