package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/roster"
)

// read takes the columns' roles as letters, or "" for the first picks.
func read(text, roles string, unticked int) string {
	table, err := roster.Split(text)
	if err != nil {
		return err.Error()
	}
	picks := table.FirstPicks()
	for i, letter := range roles {
		picks.Roles[i] = map[rune]roster.Role{'-': roster.Unused, '#': roster.Number, 'n': roster.Name, 'f': roster.FamilyName}[letter]
	}
	picks.Unticked = map[int]bool{unticked: true}
	reading, err := table.Read(picks)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(reading.Students, reading.LeftOut)
}

func TestARosterIsThePickedCellsAndNothingElse(t *testing.T) {
	for _, test := range []struct {
		text, roles string
		unticked    int
		want        string // the students, and the rows that are left out
	}{
		{"0042\t李雷\t\n0043\t李雷\n", "", 0, "[{0042 李雷} {0043 李雷}] []"},
		{"\uFEFF姓名,学号\r\n\r\n李雷,0042\r\n,\r\n韩梅梅,0043", "n#", 0, "[{0042 李雷} {0043 韩梅梅}] [1]"},
		{"软件1班名单\n００４２，李雷\n００４３、韩梅梅\n44　王芳", "", 0, "[{0042 李雷} {0043 韩梅梅} {44 王芳}] [1]"},
		{"学 号\t姓 名\t证件号\n42\t李雷\t990101200001010019", "#n-", 0, "[{42 李雷}] [1]"},
		{"ID\tName\tStudent Number\n1\tAnn Lee\t7001", "-n#", 0, "[{7001 Ann Lee}] [1]"},
		{"教师姓名\t学号\t姓名\n周老师\t42\t李雷", "-#n", 0, "[{42 李雷}] [1]"},
		{"学号 姓名 性别\n42 李雷 男", "#n-", 0, "[{42 李雷}] [1]"},
		{"42 Ann Lee\n43 Bo", "#nn", 0, "[{42 Ann Lee} {43 Bo}] []"},
		{"学号\t姓名\t学号\t姓名\n1\t甲\t3\t丙\n2\t乙", "#n#n", 0, "[{1 甲} {2 乙} {3 丙}] [1]"},
		{"Smith,John,A001\n李,雷,A002", "fn#", 0, "[{A001 John Smith} {A002 李雷}] []"},
		{"2030 Roster\n42\t李雷\nTotal\t1", "", 1, "[{42 李雷}] [3]"},
		{"42.0\t李雷\n43.00\t韩梅梅\n4.10\t王芳", "", 0, "[{42 李雷} {43 韩梅梅} {4.10 王芳}] []"},
		{"S01,\"Smith, Ann\"\n'007,Bob\n=\"0042\",=1+1", "", 0, "[{S01 Smith, Ann} {007 Bob} {0042 =1+1}] []"},
		{"42\t\"1 Road\nTown\"\t\"Ann \"\"A\"\"\"\n43\t\t\"Bo\n44\t\tCy", "#-n", 0, `[{42 Ann "A"} {43 "Bo} {44 Cy}] []`},
		{"42\t李雷\n43\t\n\t韩梅梅", "", 0, "[{42 李雷}] [2 3]"},
		{"42;Smith, Ann\n43；李雷\n44,\"A; B; C\"", "", 0, "[{42 Smith, Ann} {43 李雷} {44 A; B; C}] []"},
		{" \n", "", 0, "[] []"},
		{"0042,李雷\n42,韩梅梅", "", 1, "[{42 韩梅梅}] []"},

		{"0042,李雷\n42,韩梅梅", "", 0, "Row 2 has the number 42, as row 1 does"},
		{"2.02301E+11\t李雷", "", 0, "a spreadsheet has rounded"},
		{"李雷\t42", "", 0, "No ticked row has both"},
		{"1\t42\t李雷", "", 0, "Pick the column"},
		{"1\t42\t李雷", "##n", 0, "Pick the column"},
		{strings.Repeat("a\t", 61), "", 0, "60 columns"},
		{strings.Repeat("1\ta\n", 4001), "", 0, "4000 rows"},
	} {
		if got := read(test.text, test.roles, test.unticked); !strings.Contains(got, test.want) {
			t.Errorf("%.80q with %q gives %s, want %s", test.text, test.roles, got, test.want)
		}
	}
}
