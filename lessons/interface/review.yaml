review.title: {en: Review, zh: 复习}
review.asks: {en: "The whole path on one sheet, your wrong answers, interview questions and a glossary.", zh: 一页看完锁的演进，外加错题、面试题和术语表。}
review.print: {en: Print, zh: 打印}
review.path: {en: The lock's path, zh: 锁的演进}
review.lesson: {en: Lesson, zh: 课}
review.fault: {en: The fault, zh: 问题}
review.fix: {en: The fix, zh: 修法}
review.still: {en: Still breaks, zh: 遗留问题}
review.mistakes: {en: Your wrong answers, zh: 错题}
review.mistakes.none: {en: There are none to put right., zh: 没有需要订正的错题。}
review.mistakes.some: {en: One that you get right here leaves the list. Your first answer stays your mark., zh: 在这里答对的题，下次就不再出现。成绩仍按首次作答算。}
review.mistakes.failed: {en: Some could not be fetched. Reload the page to try again., zh: 有的题没有加载出来，请刷新页面重试。}
review.interview: {en: Interview questions, zh: 面试题}
review.not-run: {en: the lab cannot run this, zh: 这里还跑不了}
review.proof: {en: See the run that shows it, zh: 运行一遍看看}
review.load: {en: Measure it in the load lab, zh: 去压测实验室量一量}
review.sources: {en: "Sources:", zh: 出处：}
review.glossary: {en: Glossary, zh: 术语表}
