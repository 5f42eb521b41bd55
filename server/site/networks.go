package site

import (
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// Network is one that this machine is on.
type Network struct {
	Name string // the system's name for the adapter
	// Prefix has this machine's own address, and the size of its subnet.
	Prefix netip.Prefix
}

// virtualAdapter matches the names that containers and virtual machines give to their own networks, which no phone is on.
var virtualAdapter = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|vbox|virtualbox|vmware|vmnet|bridge\d)`)

// MachineNetworks returns this machine's IPv4 networks, with the virtual ones last.
func MachineNetworks() []Network {
	const wanted = net.FlagRunning | net.FlagBroadcast // which leaves out loopback and tunnels
	var physical, virtual []Network
	adapters, _ := net.Interfaces() // a machine that cannot list them has none to offer
	for _, adapter := range adapters {
		addresses, _ := adapter.Addrs()
		for _, address := range addresses {
			prefix, err := netip.ParsePrefix(address.String())
			switch {
			case err != nil || adapter.Flags&wanted != wanted || !prefix.Addr().Is4() || !prefix.Addr().IsGlobalUnicast():
			case virtualAdapter.MatchString(adapter.Name):
				virtual = append(virtual, Network{adapter.Name, prefix})
			default:
				physical = append(physical, Network{adapter.Name, prefix})
			}
		}
	}
	return slices.Concat(physical, virtual)
}

// carrierRange is the private range of RFC 6598, which some campuses use for their Wi-Fi.
var carrierRange = netip.MustParsePrefix("100.64.0.0/10")

// Has reports whether a peer is on the network, and not on the internet beyond it. A campus
// has many subnets, and its phones are seldom on the lectern's, so any private address counts.
func (n Network) Has(peer netip.Addr) bool {
	return n.Prefix.Contains(peer) || peer.IsPrivate() || carrierRange.Contains(peer)
}
