package classroom

import (
	"cmp"
	"context"
	"crypto/sha256"
	"strings"
)

// A personal code is a student's pass that is short enough to type: the class's code and twelve more characters.
const personalLength = 12

func personalPass(code, seed string) Pass {
	const alphabet = "ABCDEFGHJKLMNPQRTUVWXY346789" // none looks like another
	sum := sha256.Sum256([]byte("personal " + seed))
	for i := range sum {
		sum[i] = alphabet[int(sum[i])%len(alphabet)]
	}
	return Pass(code + "." + string(sum[:personalLength]))
}

// Typed returns a personal code in groups of six.
func (p Pass) Typed() string {
	code, secret, _ := strings.Cut(string(p), ".")
	return code + "-" + secret[:personalLength/2] + "-" + secret[personalLength/2:]
}

// TypedPass reads a personal code, in any letter case or width, or a link that ends with one.
func TypedPass(typed string) Pass {
	code := CleanCode(typed[strings.LastIndex(typed, "#")+1:])
	if len(code) != codeLength+personalLength {
		return ""
	}
	return Pass(code[:codeLength] + "." + code[codeLength:])
}

// PersonalPass returns the code that lets the holder of a student's pass in from another device. It is the same each time.
func (m Member) PersonalPass(ctx context.Context, held Pass) (Pass, error) {
	if TypedPass(string(held)) == held {
		return held, nil
	}
	return m.addPass(ctx, PassAdded{Student: m.Student}, string(held))
}

// ReissuePass returns a new code for a student, and makes all their other passes void.
// seed must be secret. The same one gives the same code, and changes nothing more.
func (r *Room) ReissuePass(ctx context.Context, student int, seed string) (Pass, error) {
	return r.addPass(ctx, PassAdded{Student: student, VoidsOthers: true}, seed)
}

func (r *Room) addPass(ctx context.Context, e PassAdded, seed string) (Pass, error) {
	pass := personalPass(r.Code, seed)
	e.Hash = pass.hash()
	if err := r.RecordOnce(ctx, e); err != nil {
		return "", err
	}
	var err error = ErrStale // it has since been made void
	r.View(func(c *Class) {
		if holder := c.byHash[e.Hash]; holder != nil && holder == c.Student(e.Student) {
			err = nil
		}
	})
	return pass, err
}

// PassAdded gives a student one more pass.
type PassAdded struct {
	Hash        string `json:"hash"`
	Student     int    `json:"student"`
	VoidsOthers bool   `json:"on,omitempty"`
}

func (e PassAdded) refusal(c *Class) error {
	return cmp.Or(c.needStudent(e.Student), refuseIf(c.knowsPass(e.Hash), ErrStale))
}

func (e PassAdded) apply(c *Class) {
	student := c.Student(e.Student)
	if e.VoidsOthers {
		for hash, holder := range c.byHash {
			if holder == student {
				c.byHash[hash] = &Student{Removed: true} // still known, so that it is never taken again
			}
		}
	}
	c.byHash[e.Hash] = student
}
