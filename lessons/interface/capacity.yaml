# What the server says when work does not fit in its budget, or its data file is damaged.
error.busy: {en: The server is full just now., zh: 服务器目前已满。}
error.busy-large:
  en: This is a long run, and the server is working out other long runs first.
  zh: 这次运行比较长，服务器正在先处理其他较长的运行。
error.too-heavy:
  en: A run took more than {seconds} s to work out, which is all that this server allows one run.
  zh: 一次运行的计算时间超过了 {seconds} 秒，已达到本服务器对单次运行的上限。
error.too-large:
  en: A run needs more than {megabytes} MB to work out, which is all that this server allows one run.
  zh: 一次运行需要的内存超过了 {megabytes} MB，已达到本服务器对单次运行的上限。
advice.wait:
  en: "{cause} Your place is kept, and the page will try again."
  zh: "{cause}你的进度已保留，页面会自动重试。"
advice.lighten:
  en: "{cause} Shorter work, a longer retry interval or fewer moves need less."
  zh: "{cause}缩短业务耗时、加大重试间隔或者减少操作，都可以降低开销。"

not-judged:
  en: "Not judged. {cause} This says nothing about your lock, so try it again."
  zh: "未能评判。{cause}这并不说明你的锁有问题，请再试一次。"
not-judged.lasting:
  en: "Not judged. {cause} This is a limit of Lock Lab's, and says nothing about your lock."
  zh: "未能评判。{cause}这是 Lock Lab 自身的限制，并不说明你的锁有问题。"
not-judged.search-time:
  en: A search ran out of the time that this machine gives it.
  zh: 搜索用完了这台机器分给它的时间。
not-judged.search-memory:
  en: A search ran out of the memory that this machine gives it.
  zh: 搜索用完了这台机器分给它的内存。

class.error.damaged:
  en: "The file classes.db is damaged, so there are lessons and no classes. It has been left as it is. Move it out of the --data folder and restart Lock Lab. Then locklab restore can bring back the classes of a backup. ({error})"
  zh: "文件 classes.db 已损坏，所以这里只有课程，没有课堂。文件保持原样，未作改动。请把它移出 --data 目录并重启 Lock Lab，再用 locklab restore 从备份恢复课堂。（{error}）"
