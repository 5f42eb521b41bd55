teach.title: {en: Teach a class, zh: 开一堂课}
teach.about:
  en: Students join from a QR code and follow your steps on their phones. You can put questions to a vote, and set a race. Nobody needs an account.
  zh: 学生扫码加入，在手机上跟着你的步骤走。你可以发起投票，也可以组织闯关比赛。谁都不需要账号。
teach.start: {en: Start a class, zh: 开始上课}
teach.current: {en: "Go to class {code}", zh: "进入课堂 {code}"}
teach.several:
  en: A new class is added to this list. Save each one's private link too, in case this browser's cookies are cleared.
  zh: 新课堂会加入上面的列表。请同时保存每个课堂的私密链接，以防浏览器的 Cookie 被清除。
teach.switch:
  en: "This browser is teaching class {code}. Switch to the class of this link? You can go back from this page."
  zh: "这个浏览器正在上课堂 {code}。要切换到这个链接的课堂吗？之后可以从本页切换回来。"
teach.key: {en: Instructor key, zh: 教师密钥}
teach.unlock: {en: Unlock, zh: 解锁}
join.title: {en: Join a class, zh: 加入课堂}
join.code: {en: Class code, zh: 课堂码}
join.name: {en: Your name, zh: 你的名字}
join.go: {en: Join, zh: 加入}
join.known: {en: "{name} has already joined this class from this browser. Who are you?", zh: "{name} 已经用这个浏览器加入过本课堂。你是哪一位？"}
join.continue: {en: "Continue as {name}", zh: "我是 {name}，继续"}
join.other: {en: Someone else, zh: 我是另一位同学}
join.new: {en: Join under this name, zh: 用这个名字加入}
lobby.title: {en: You are in, zh: 已加入}
lobby.text: {en: The lesson will appear here when your instructor starts., zh: 老师开讲后，课程会自动出现在这里。}

dashboard.title: {en: Scan to join, zh: 扫码加入课堂}
dashboard.qr: {en: "QR code for {address}", zh: "{address} 的二维码"}
dashboard.or: {en: "Or open this address, and type the code:", zh: 或者打开这个网址，输入课堂码：}
dashboard.loopback:
  en: Phones cannot use this QR code, since its address means only this computer. Start the server again with `--addr 0.0.0.0:8080`. Behind a proxy or in Docker, set `--public-url` (`LOCKLAB_PUBLIC_URL`) to the address that phones reach. The class will still be here.
  zh: 这个二维码指向本机，手机扫了打不开。请加上 `--addr 0.0.0.0:8080` 重新启动；如果用了代理或 Docker，请把 `--public-url`（`LOCKLAB_PUBLIC_URL`）设成手机能访问的地址。课堂不会丢失。
dashboard.first: {en: Open the first lesson, zh: 打开第一课}
dashboard.follow: {en: Students follow whichever lesson you open in this browser., zh: 你在这个浏览器里打开哪一课，学生就跟到哪一课。}
dashboard.resume: {en: Back to the lesson, zh: 回到课程}
dashboard.open: {en: Open joining, zh: 允许加入}
dashboard.close: {en: Close joining, zh: 停止加入}
dashboard.closed: {en: "Joining is closed, so the code lets nobody in.", zh: 已停止加入，课堂码暂时无法使用。}
dashboard.remove: {en: "Remove {name}", zh: "移除 {name}"}
dashboard.remove.sure:
  en: "Remove {name}, with their votes, wins and homework marks? You can bring them back from the list below."
  zh: "要移除 {name} 吗？投票、闯关和作业成绩会一并移除。之后可以在下方的列表里恢复。"
dashboard.removed: {en: "Removed: {n}", zh: "已移除 {n} 人"}
dashboard.readmit: {en: Bring back, zh: 恢复}
class.error.readmit:
  en: Someone else has since joined with that student number. Remove them first.
  zh: 已经有人用这个学号重新加入了。请先移除后加入的那一位。
class.signed-out:
  en: This browser is no longer in your class, so nothing that you do here is stored for it.
  zh: 这个浏览器已经不在课堂里了，在这里做的内容不会计入成绩。
dashboard.keep: {en: Keep this class, zh: 保留这个课堂}
dashboard.keep.about:
  en: The private link makes any browser this class's instructor. It comes as a file, so that it is never on the projector. Without it, a class that you stop teaching cannot be opened again.
  zh: 任何浏览器打开私密链接，都会成为这个课堂的教师。它以文件形式下载，不会出现在投影上。没有它，退出之后就再也进不来了。
dashboard.private: {en: Download the private link, zh: 下载私密链接}
dashboard.leave: {en: Stop teaching in this browser, zh: 在这个浏览器里退出课堂}
dashboard.leave.sure:
  en: "Stop teaching class {code} in this browser? Only its private link can open it again, so download that first."
  zh: "要在这个浏览器里退出课堂 {code} 吗？之后只能用私密链接再次打开，请先下载保存。"
dashboard.delete: {en: Delete the class, zh: 删除课堂}
dashboard.delete.about: {en: "Its names, votes, marks and plans go for good. Type its code:", zh: 名单、投票、成绩和教案会被永久删除。请输入课堂码确认：}

class.title: {en: "Class {code}", zh: "课堂 {code}"}
class.present: {en: "Students: {n}", zh: "学生 {n} 人"}
class.following: {en: following, zh: 跟随老师}
class.lesson: {en: on your own, zh: 自由探索}
class.explore: {en: Explore from here, zh: 自己试试}
class.rejoin: {en: Back to the class, zh: 回到课堂}
class.leave: {en: Leave, zh: 退出}
class.leave.sure:
  en: Leave the class? To come back with your votes and wins, join from this browser under the same name.
  zh: 要退出课堂吗？之后在这个浏览器里用同一个名字加入，投票和成绩都还在。
class.not-you: {en: "Not you?", zh: 不是本人？}
class.way-back: {en: "Back to class {code}, as {name}", zh: "回到课堂 {code}（{name}）"}
class.sending: {en: Still sending…, zh: 正在发送……}
class.elsewhere: {en: The students are not seeing this step., zh: 学生看到的不是这一步。}
class.show-here: {en: Show them this step, zh: 让学生看这一步}
class.not-storing:
  en: Votes and homework are not being stored. Homework waits in the students' browsers.
  zh: 投票和作业现在都存不进去，作业会先留在学生的浏览器里。
class.call: {en: Call everyone back, zh: 召回所有人}
class.hide: {en: Hide Fixed, zh: 隐藏修复版}
class.reveal: {en: Reveal Fixed, zh: 公开修复版}
class.reveal-others: {en: Reveal Fixed in the other lessons, zh: 公开其他课的修复版}
signpost.vote: {en: A vote is open, zh: 投票开始了}
signpost.won: {en: Challenge solved, zh: 通关了}

vote.open: {en: Put it to a vote, zh: 发起投票}
vote.again: {en: Vote again, zh: 再投一次}
vote.show: {en: Close and show the votes, zh: 结束并公布票数}
vote.clear: {en: Clear the vote, zh: 收起投票}
vote.count: {en: "{n} of {of} have voted", zh: "已投票 {n} / {of}"}
vote.round: {en: "Vote {n}", zh: "第 {n} 轮投票"}
vote.stay: {en: The class is voting on this question. You can step on when the vote closes., zh: 全班正在就这道题投票，投票结束后才能继续往下走。}
vote.holds: {en: "A vote is open, so the clicker waits. Close the vote to go on.", zh: 投票还在进行，翻页笔先停在这里。结束投票后再继续。}
vote.stored: {en: Your vote is stored. You can change it until voting ends., zh: 已记录你的选择，投票结束前还可以改。}
vote.unsent: {en: The server did not confirm your vote. Tap your choice again., zh: 服务器没有确认你的投票，请再点一次。}
vote.wait: {en: Think over the question below. You can answer if your instructor opens a vote., zh: 先想一想下面的问题，老师发起投票后就能作答。}
vote.settle: {en: Show the answer, zh: 揭晓答案}
vote.mine: {en: yours, zh: 你的选择}
vote.right: {en: "right answer:", zh: 正确答案：}

race.title: {en: Race, zh: 闯关比赛}
race.which: {en: Challenge or exercise, zh: 关卡或练习}
race.set: {en: Start the race, zh: 开始比赛}
race.end: {en: End the race, zh: 结束比赛}
race.go: {en: "Race: {title}", zh: "比赛：{title}"}
race.over: {en: "This race has ended, so a win from now on is not added to the class's results.", zh: 这场比赛已经结束，此后通关不再计入课堂成绩。}
race.over.homework: {en: "This race has ended, so a win from now on counts only as homework.", zh: 这场比赛已经结束，此后通关只计入作业。}
race.ended: {en: The race has ended., zh: 比赛已结束。}
race.solved: {en: "Solved by {n}.", zh: "已有 {n} 人通关。"}
race.winners: {en: "Winners: {n}", zh: "通关 {n} 人"}
race.early: {en: outside the race, zh: 非比赛期间完成}
race.runner: {en: "First found by {name}", zh: "{name} 最先找到这个解法"}
race.project: {en: "{steps} step(s): show this run", zh: "{steps} 步：投屏这次运行"}

results.title: {en: Results, zh: 课堂结果}
results.csv: {en: Download CSV, zh: 下载 CSV}
results.none: {en: No question has been put to a vote yet., zh: 还没有发起过投票。}
results.right: {en: "{percent}% of {n} right at the first vote", zh: "首轮 {n} 人投票，正确率 {percent}%"}
results.variant: {en: "run {n}", zh: "第 {n} 种设置"}
results.mistake: {en: "The leading mistake:", zh: 最常见的误解：}

hand-in.about:
  en: For homework, make a file of your first answers and your winning runs, and send it to your instructor.
  zh: 交作业时，把你的首次作答和通关记录生成一个文件，发给老师。
hand-in.other:
  en: "These are the answers of {owner}. Hand them in under another name?"
  zh: "这些是 {owner} 的作答。确定要用别的名字提交吗？"
hand-in.go: {en: Hand in, zh: 生成作业文件}
hand-in.not-graded: {en: "{file} was not graded: {error}", zh: "{file} 没有评分：{error}"}
hand-in.note.lessons:
  en: "It has answers to {lessons}, which this course lacks, so they earn nothing. If those lessons are yours, add --lessons DIR."
  zh: "文件里有 {lessons} 的作答，但课程里没有这些课，所以不计分。如果是你自己加的课，请加上 --lessons DIR。"
hand-in.note.choice:
  en: "{question} has no choice {choice}, so that answer counts as not given."
  zh: "{question} 没有 {choice} 这个选项，这道题按未作答处理。"
hand-in.note.answers:
  en: "The answers to {questions} are not counted: their links do not lead to those questions."
  zh: "{questions} 的作答不计分：记录里的链接打不开对应的问题。"
hand-in.note.wins:
  en: "The wins in {challenges} are not counted: their links do not replay as wins of those challenges."
  zh: "{challenges} 的通关记录不计分：重放之后并没有通过对应的关卡。"
hand-in.error.folder:
  en: It is a folder with no hand-in files in it. Students make theirs with Hand in, on the home page.
  zh: 这个文件夹里没有作业文件。学生可以在首页点“生成作业文件”得到它。
hand-in.error.damaged:
  en: "It is damaged, cut short or not JSON. Ask for the file just as the browser saved it. ({error})"
  zh: "文件已损坏、不完整，或者不是 JSON。请让学生发来浏览器保存的原文件。（{error}）"
hand-in.error.format:
  en: "It is not a hand-in file. Make one with Hand in, not Export, on the home page."
  zh: 这不是作业文件。请在首页点“生成作业文件”，而不是导出进度。
hand-in.error.version:
  en: "It is in version {value} of the format, and this Lock Lab reads version {known}."
  zh: "文件格式是第 {value} 版，当前的 Lock Lab 只能读第 {known} 版。"
hand-in.error.encoding:
  en: Its name cannot be read. Save the file as UTF-8.
  zh: 无法识别文件里的名字，请把文件保存为 UTF-8。

class.error.no-class:
  en: No class has that code. Check it against the projector.
  zh: 没有这个课堂码，请对照投影再看一遍。
class.error.not-member:
  en: This browser is not in that class, or not in that role. You may have been signed out, given a new personal code or removed, or the class deleted.
  zh: 这个浏览器不在该课堂里，或者没有这个权限。你可能已退出登录、换了个人口令或被移除，也可能课堂已被删除。
class.error.other-student:
  en: This browser has since joined under another name or in another class, so this page no longer counts. Reload it.
  zh: 这个浏览器后来换了名字或课堂，当前页面已经失效，请刷新。
class.error.stale: {en: "That request was already carried out, or came too late.", zh: 这个请求已经执行过，或者已经过时。}
class.error.name:
  en: "A name must have from 1 to {max} characters."
  zh: "名字需要 1 到 {max} 个字符。"
class.error.closed: {en: The instructor has closed joining., zh: 老师已经停止了加入。}
class.error.full: {en: "The class is full, at {max} students.", zh: "课堂已满，最多 {max} 人。"}
class.error.long: {en: "This class has reached {max} events. Start a new one.", zh: "这个课堂的记录已达 {max} 条，请新开一个。"}
class.error.polls: {en: "This class has had {max} votes, the most that it may. Start a new one.", zh: "这个课堂已发起 {max} 次投票，达到上限，请新开一个。"}
class.error.student: {en: That student is not in the class., zh: 这名学生不在课堂里。}
class.error.vote-over: {en: "Voting has ended, so that vote was not counted.", zh: 投票已经结束，这一票没有计入。}
class.error.no-question: {en: The step that the class is at has no question., zh: 课堂当前这一步没有问题可以投票。}
class.error.hidden: {en: Your instructor has not revealed Fixed yet., zh: 老师还没有公开修复版。}
class.error.not-told:
  en: The class's store did not take that, so the class has not heard of it. Step back and forward to try again.
  zh: 课堂存储没有写入成功，其他人还不知道这一步。请后退再前进，重试一次。
class.error.confirm: {en: "That is not the class's code, so nothing was deleted.", zh: 课堂码不对，没有删除任何东西。}
class.error.key: {en: That is not the instructor key., zh: 教师密钥不对。}
class.error.key-needed:
  en: This server needs the instructor key for that. Enter it at /teach.
  zh: 这台服务器上，这个操作需要教师密钥。请到 /teach 页面输入。
class.error.crowded: {en: Too many tries at once. Try again in a moment., zh: 同时尝试的次数太多，请稍后再试。}
error.origin: {en: "That request came from another site, and was refused.", zh: 这个请求来自其他网站，已被拒绝。}
class.error.format:
  en: "This class's log is in format {value}, which this Lock Lab does not know."
  zh: "这个课堂的记录格式是 {value}，当前的 Lock Lab 无法识别。"
class.error.disk:
  en: The server cannot write to its disk, which may be full, so classes can store nothing new. Try again once there is room.
  zh: 服务器无法写入磁盘，可能是磁盘已满，课堂暂时存不了新内容。请腾出空间后再试。
class.error.redis-lost:
  en: The Redis that keeps the classes is not answering, so nothing can be confirmed. Try again when it is back.
  zh: 保存课堂的 Redis 没有响应，操作无法确认。请等它恢复后再试。
class.error.redis-full:
  en: The Redis that keeps the classes is out of memory, so they can store nothing new. Raise its maxmemory, or delete an old class.
  zh: 保存课堂的 Redis 内存已满，课堂暂时存不了新内容。请调高 maxmemory，或者删除旧课堂。
class.error.redis-refused:
  en: The Redis that keeps the classes refused the command. It may be read-only, still loading, out of disk or in need of another password.
  zh: 保存课堂的 Redis 拒绝了命令。它可能是只读的、仍在加载、磁盘已满，或者密码不对。
class.error.folder-busy:
  en: Another Lock Lab is using the same data folder, so this one has lessons and no classes. Stop the other, or give this one its own --data.
  zh: 另一个 Lock Lab 正在使用同一个数据目录，所以这里只有课程，没有课堂。请关掉另一个，或者用 --data 指定别的目录。
class.error.folder:
  en: "The data folder cannot be used, so there are lessons and no classes. Choose another with --data. ({error})"
  zh: "数据目录无法使用，所以这里只有课程，没有课堂。请用 --data 指定别的目录。（{error}）"
