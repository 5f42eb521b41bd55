package cli

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"
)

// publicURLFlag says where browsers find the server.
type publicURLFlag struct {
	PublicURL string `placeholder:"URL" help:"The address that students use, such as https://locks.example.org, when it is a proxy's."`
}

// proxyFlags say how students reach a server that is behind a proxy.
type proxyFlags struct {
	publicURLFlag
	TrustedProxy []string `placeholder:"IP" help:"The addresses or ranges of your proxies, such as 127.0.0.1 or 10.0.1.0/24. Only their X-Forwarded-For is believed."`
}

func (f publicURLFlag) publicURL() (*url.URL, error) {
	if f.PublicURL == "" {
		return nil, nil
	}
	public, err := url.Parse(f.PublicURL)
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Host == "" || len(public.Path) > 1 {
		return nil, fmt.Errorf("--public-url is %q, and must be like https://locks.example.org, with no path", f.PublicURL)
	}
	return &url.URL{Scheme: public.Scheme, Host: public.Host}, nil
}

func (f proxyFlags) trustedProxies() (ranges []*net.IPNet, err error) {
	for typed := range strings.FieldsSeq(strings.Join(f.TrustedProxy, " ")) {
		if one, err := netip.ParseAddr(typed); err == nil {
			typed = netip.PrefixFrom(one, one.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(typed)
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy is %q, and must be an address like 127.0.0.1 or a range like 10.0.1.0/24", typed)
		}
		ranges = append(ranges, network)
	}
	return ranges, nil
}
