package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/admit"
)

// megabytes is the value of --memory.
type megabytes int

// mostMegabytes is far more than a server can use. A larger number is probably meant as bytes.
const mostMegabytes = 1_000_000

var megabytesIn = map[string]float64{"": 1, "m": 1, "mb": 1, "mi": 1.048576, "mib": 1.048576, "g": 1000, "gb": 1000, "gi": 1073.741824, "gib": 1073.741824}

// UnmarshalText reads a size as people write it: 500, 500MB, 512m or 1.5 GiB.
func (m *megabytes) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	unit := strings.TrimLeft(typed, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(typed, unit), 64)
	size := number * megabytesIn[strings.TrimSpace(unit)]
	if err != nil || size < admit.Least/admit.MB || size > mostMegabytes {
		return fmt.Errorf("%q must be a size from %d MB to %d GB, such as 500MB or 2GB", text, admit.Least/admit.MB, mostMegabytes/1000)
	}
	*m = megabytes(size)
	return nil
}
