homework.title: {en: Homework, zh: 作业}
homework.none: {en: No homework has been set., zh: 老师还没有布置作业。}
homework.how:
  en: A lesson's marks are for its predictions, and your first answer to each is the one that counts. Work is stored as you go, and the bar above it says when. Late work is marked as late.
  zh: 每课按预测题计分，每道题以第一次作答为准。做一点就保存一点，页面上方会显示是否已保存。迟交的部分会被标记。
homework.due: {en: Due, zh: 截止}
homework.overdue: {en: overdue, zh: 已过截止时间}
homework.out-of: {en: "out of {max}", zh: "满分 {max}"}
homework.done: {en: Done, zh: 已完成}
homework.begin: {en: Begin, zh: 开始}
homework.go-on: {en: Go on, zh: 继续}
homework.late: {en: late, zh: 迟交}
homework.hints: {en: "{n} hint(s)", zh: "提示 {n} 次"}
homework.new: {en: New assignment, zh: 布置新作业}
homework.name: {en: Title, zh: 标题}
homework.deadline: {en: "Deadline, in your time zone", zh: 截止时间（按你所在的时区）}
homework.marking:
  en: "A lesson has a mark for each question. A challenge is out of {challenge}, and an exercise out of {exercise}. Students can always see Fixed in a lesson that is set."
  zh: "每课按题计分，一题 1 分；每道闯关 {challenge} 分，每道练习 {exercise} 分。布置成作业的课，学生总能看到修复版。"
homework.kind.lesson: {en: Lessons, zh: 课程}
homework.kind.exercise: {en: Exercises, zh: 练习}
homework.kind.challenge: {en: Challenges, zh: 闯关}
homework.save: {en: Save, zh: 保存}
homework.change: {en: Change, zh: 修改}
homework.link: {en: The link for students, zh: 发给学生的链接}
homework.remove: {en: Remove, zh: 删除}
homework.remove.sure: {en: "Remove {title} from the gradebook? The students' work is kept, and counts if you set it again.", zh: "把“{title}”从成绩册里删除？学生已做的内容会保留，重新布置后仍然算数。"}
homework.error.due: {en: That deadline is not a date and a time., zh: 截止时间不是有效的日期和时间。}
homework.error.past: {en: "That deadline has already passed, by the server's clock.", zh: 按服务器的时间，这个截止时间已经过了。}
homework.error.empty: {en: "Tick at least one lesson, exercise or challenge.", zh: 请至少勾选一课、一道练习或一道闯关。}
homework.error.no-questions: {en: "Lesson {name} has no questions, so it cannot be marked.", zh: "{name} 这一课没有题目，无法计分。"}
class.error.assignments: {en: "A class can have at most {max} assignments.", zh: "一个课堂最多布置 {max} 次作业。"}
class.error.title: {en: "A title must have from 1 to {max} characters.", zh: "标题长度必须在 1 到 {max} 个字符之间。"}
form.offline: {en: The server did not answer. What you typed is still here; try again., zh: 服务器没有响应。填写的内容还在，请重试。}

work.stored: {en: ✓ Stored for your class., zh: ✓ 已保存到课堂。}
work.first-counts: {en: "Your first answer to this is already stored, and is the one that counts.", zh: 这道题的首次作答已经保存，成绩以那一次为准。}
work.not-counted: {en: "This win is not stored: it must be your own, and in time for its race.", zh: 这次通关没有计入：必须是你自己完成的，而且比赛还没结束。}
work.queued: {en: Not stored yet. It will be sent when the connection is back., zh: 还没保存。连接恢复后会自动发送。}
work.kept: {en: "Not stored yet. This browser keeps your work, and will send it again.", zh: 还没保存。你的作业留在这个浏览器里，稍后会自动重发。}
work.skip-rule: {en: "Homework: a question that you step past earns no mark.", zh: 作业：跳过的题不得分。}
work.at-stake: {en: "If you skip this, it earns no mark, even if you come back.", zh: 跳过这道题就不得分，之后回来再答也不算。}
work.skipped: {en: "You skipped this question, so it earns no mark.", zh: 这道题你跳过了，所以不得分。}
marks.skipped: {en: Skipped, zh: 跳过了}
work.error.failed: {en: "A lock that was waiting to be sent has now been judged, and does not pass.", zh: 之前没发出去的那把锁已经评判过了，没有通过。}

personal.title: {en: Other devices, zh: 换设备}
personal.about:
  en: Your personal code lets you go on from another phone or computer. On a shared one, note the code, and sign out when you leave.
  zh: 凭个人口令，可以在别的手机或电脑上接着做。用公共电脑时，请先记下口令，离开前退出登录。
personal.show: {en: Show my code, zh: 查看我的口令}
personal.of: {en: "The personal code of {name}", zh: "{name} 的个人口令"}
personal.use: {en: "Type it at {address}, or open this link. Whoever has it can see and do this student's work.", zh: "在 {address} 输入它，或者直接打开下面的链接。拿到它的人就能查看并提交这位同学的作业，请勿外传。"}
personal.link: {en: The personal link, zh: 个人链接}
personal.have: {en: I have a personal code, zh: 我有个人口令}
personal.none:
  en: "Joined before, and kept no code? Do not join again: your marks are still there. Ask your instructor, who can make you a new code from your name in the gradebook."
  zh: 以前加入过，但没记下口令？请不要重新加入，你的成绩都还在。找老师在成绩册里点开你的名字，就能重新生成口令。
personal.sign-out.unsent:
  en: Some of your work has not reached the class yet, and signing out erases it. Sign out anyway?
  zh: 你还有作业没保存到课堂，退出登录会把它清除。仍要退出吗？
personal.sign-out: {en: Sign out of this computer, zh: 退出登录}
personal.sign-out.sure:
  en: This erases your progress and drafts from this browser. Your marks stay with the class, and you will need your personal code to come back. Sign out?
  zh: 这会清除本浏览器里你的进度和草稿。成绩仍保存在课堂里，再次登录需要个人口令。确定退出吗？
personal.lost: {en: A lost code, zh: 找回口令}
personal.reissue: {en: Make a new personal code, zh: 重新生成个人口令}
personal.reissue.sure: {en: "This signs {name} out of every device, and keeps their marks. Go on?", zh: "{name} 的所有设备都会退出登录，成绩不受影响。继续吗？"}
class.error.personal-code: {en: "That is nobody's personal code. Check it, or ask your instructor for a new one.", zh: 没有这个个人口令。请核对一下，或者找老师重新生成。}

marks.title: {en: Gradebook, zh: 成绩册}
marks.all: {en: The whole term, zh: 整个学期}
marks.total: {en: Term total, zh: 学期总分}
marks.absent: {en: has not joined, zh: 还没加入}
marks.troubles: {en: Most often wrong, zh: 错得最多的}
marks.wrong: {en: "{n} of {of}", zh: "{of} 人中错 {n} 人"}
marks.csv: {en: CSV for a spreadsheet, zh: 下载 CSV（用 Excel 打开）}
marks.csv.plain: {en: CSV for a school's system, zh: 下载 CSV（导入教务系统）}
marks.open-run: {en: Open the run, zh: 打开这次运行}
marks.missed: {en: "Failed at some time:", zh: 曾经没达到的目标：}

whose.work.named: {en: "This browser has work done by {name}. If it is yours, it is sent to your class and counts. If not, it is set aside for its owner.", zh: "这个浏览器里有 {name} 做过的内容。如果是你做的，会提交到课堂并计入成绩；如果不是，会替它的主人收起来。"}
whose.work.unnamed: {en: "This browser has work with no name on it. If it is yours, it is sent to your class and counts. If not, it is set aside for its owner.", zh: 这个浏览器里有一些未署名的作答。如果是你做的，会提交到课堂并计入成绩；如果不是，会替它的主人收起来。}
whose.work.classmate: {en: "This browser has the work of another student in this class, who joined as {name}. It is yours only if you have joined twice.", zh: "这个浏览器里有本课堂另一位同学的作业，那位同学加入时用的名字是 {name}。除非你加入了两次，否则它不是你的。"}
whose.work.aside: {en: "Some work was set aside in this browser. Is any of it yours?", zh: 这个浏览器里收着一些以前的学习进度。其中有你的吗？}
whose.work.mine: {en: It is mine, zh: 是我做的}
whose.work.not-mine: {en: "Not mine: start afresh", zh: 不是我的，从头开始}
join.nth: {en: "{name} (joined as no. {n})", zh: "{name}（第 {n} 位加入）"}
join.namesake: {en: Join as a different student of that name, zh: 我只是同名，作为新同学加入}
class.error.namesake:
  en: "{name} is in this class already. If that is you, go on with your personal code, which keeps your marks."
  zh: "课堂里已经有一位 {name}。如果就是你，请用个人口令登录，成绩才会保留。"
join.number: {en: Student number, zh: 学号}
join.number.optional: {en: "Student number, if your class has a roster", zh: 学号（老师导入了名单才需要填）}
class.error.number-needed: {en: "This class has a roster, so give your student number too.", zh: 这个课堂有名单，请同时填写学号。}
class.error.not-enrolled: {en: "The roster has nobody with that number and that name. Check both, or ask your instructor.", zh: 名单里没有这个学号和姓名。请核对，或者联系老师。}
class.error.number-taken:
  en: That number has already joined. Go on with your personal code, or ask your instructor for a new one.
  zh: 这个学号已经加入过了。请用个人口令登录，或者找老师重新生成。
hand-in.note.identical: {en: "Its work is identical to that of {file}.", zh: "它的内容和 {file} 完全相同。"}
