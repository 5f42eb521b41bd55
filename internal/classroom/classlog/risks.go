package classlog

import (
	"context"
	"fmt"
	"strings"
)

// Risks reads what it can from INFO, since a hosted Redis often forbids CONFIG.
func (s streamStore) Risks(ctx context.Context) (risks []string) {
	info := s.redis.InfoMap(ctx)
	if info.Err() != nil {
		return []string{fmt.Sprintf("its settings could not be read, so it may lose votes (%v)", info.Err())}
	}
	// A class has no TTL, so the volatile policies never evict one.
	if policy := info.Item("Memory", "maxmemory_policy"); strings.HasPrefix(policy, "allkeys") && info.Item("Memory", "maxmemory") != "0" {
		risks = append(risks, "when full, it will evict whole classes ("+policy+"). Set maxmemory-policy noeviction")
	}
	if info.Item("Persistence", "aof_enabled") != "1" {
		risks = append(risks, "a crash will lose every vote and answer since its last snapshot, if it has one. Set appendonly yes")
	}
	config, err := s.redis.ConfigGet(ctx, "*appendfsync*").Result()
	if err != nil {
		return append(risks, "CONFIG was refused, so see for yourself that appendfsync is always")
	}
	if config["appendfsync"] != "always" {
		risks = append(risks, "a power cut will lose the latest votes and answers. Set appendfsync always")
	}
	if config["no-appendfsync-on-rewrite"] == "yes" {
		risks = append(risks, "a power cut during a rewrite will lose the latest votes and answers. Set no-appendfsync-on-rewrite no")
	}
	return risks
}
