roster.title: {en: Roster, zh: 名单}
roster.about:
  en: Optional. Paste the numbers and names from a spreadsheet. Students then join with both. Saving an empty list removes the roster.
  zh: 可以不填。从表格里把学号和姓名粘贴过来，学生就要凭学号和姓名加入。保存空名单即取消名单。
roster.read: {en: Show it as a table, zh: 显示成表格}
roster.pick:
  en: Say which column has the numbers and which the names, and untick any row that is no student. Nothing else is stored.
  zh: 请选出哪一列是学号、哪一列是姓名，不是学生的行取消勾选。其余内容一概不保存。
roster.row: {en: Row, zh: 行}
roster.column: {en: "Column {n}", zh: "第 {n} 列"}
roster.role.unused: {en: Not stored, zh: 不保存}
roster.role.number: {en: Student number, zh: 学号}
roster.role.name: {en: Name, zh: 姓名（或名）}
roster.role.family: {en: Family name, zh: 姓}
roster.kept: {en: Saved as, zh: 将保存为}
roster.saved: {en: In the class now, zh: 当前名单}
roster.name: {en: Name, zh: 姓名}
roster.joined: {en: Joined, zh: 是否加入}
roster.understood: {en: "{n} student(s). Nothing is saved yet.", zh: "共 {n} 名学生，还没有保存。"}
roster.skipped:
  en: "Left out, for want of a number with a digit in it, or a name of up to {max} characters: row {rows}"
  zh: "第 {rows} 行已略过：没有含数字的学号，或者没有 {max} 个字符以内的姓名。"
roster.dropped: {en: "These are on the roster now, and will no longer be:", zh: 下面这些人现在在名单里，保存后就不在了：}
roster.save: {en: Save this roster, zh: 保存这份名单}
roster.error.pick:
  en: Pick the column of numbers and the column of names. For lists side by side, pick both in each.
  zh: 请选出学号列和姓名列。如果几份名单并排，每一份都要选。
roster.error.changed: {en: The text has changed since the table was made. Show it as a table again., zh: 文字在生成表格之后改动过，请重新显示成表格。}
roster.error.large:
  en: "A paste can have {rows} rows, {columns} columns and 1 MiB of text. Copy only the numbers and the names."
  zh: "一次最多粘贴 {rows} 行、{columns} 列、1 MiB 文字。请只复制学号和姓名。"
roster.error.none: {en: No ticked row has both a number and a name in those columns., zh: 勾选的行里，没有哪一行在所选的列上同时有学号和姓名。}
roster.error.twice: {en: "Row {line} has the number {value}, as row {first} does.", zh: "第 {line} 行的学号 {value} 和第 {first} 行重复了。"}
roster.error.rounded:
  en: "Row {line} has {value}, a number that a spreadsheet has rounded. Format that column as text, or widen it, and copy it again."
  zh: "第 {line} 行的 {value} 是被表格软件转成科学计数法的学号。请把这一列设成文本格式或者拉宽，再重新复制。"
