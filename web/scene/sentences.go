package scene

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Sentences returns the scene as text: one for each card and each arrow.
func (s *Scene) Sentences() (all []string) {
	add := func(subject string, parts ...string) {
		parts = slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
		all = append(all, s.lang.Say("scene.sentence", "subject", subject, "facts", strings.Join(parts, i18n.Phrase("scene.and")[s.lang.Tag()])))
	}
	if s.inside != nil {
		add(s.inside.title.long, s.inside.line, s.inside.alone.long)
	}
	if s.banner.threads != nil {
		all = append(all, s.banner.text.long)
	}
	for _, x := range s.exchanges {
		command := strings.Join(slices.Concat(x.head, x.rest), " ")
		add(narration.ThreadName(x.thread, s.lang), strings.TrimSuffix(command+" → "+x.reply.long, " → "), x.remark.long)
	}
	for _, card := range s.threads {
		add(narration.ThreadName(card.name, s.lang), append([]string{card.title.long, card.token}, said(card.rows, card.timers)...)...)
	}
	for _, server := range s.servers {
		if facts := append(said(server.notes), server.title.tag.long); len(s.servers) > 1 || strings.Join(facts, "") != "" {
			add(server.title.text.long, facts...)
		}
		for _, key := range server.keys {
			if !key.hidden {
				add(key.label, s.keyFacts(key)...)
			}
		}
	}
	return all
}

func (s *Scene) keyFacts(key keyCard) []string {
	facts := append([]string{key.figure}, said(key.rows)...)
	if key.present && key.owner != "" {
		facts = append(facts, s.lang.Say("scene.set-by", "owner", narration.ThreadName(key.owner, s.lang)))
	}
	if key.present && key.ttl != nil && key.ttl.left > 0 {
		facts = append(facts, "TTL "+key.ttl.text.long)
	} else if key.present && key.ttl != nil {
		facts = append(facts, key.ttl.text.long)
	}
	return append(facts, said(key.notes)...)
}

func said(groups ...[]row) (texts []string) {
	for _, r := range slices.Concat(groups...) {
		text := r.owner + " " + r.text.long
		if r.icon == differs {
			text = "≠" + text // the only icon that the words do not repeat
		}
		if r.tag.long != "" {
			text += " (" + r.tag.long + ")"
		}
		texts = append(texts, oneLine(text))
	}
	return texts
}
