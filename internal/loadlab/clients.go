package loadlab

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// deathGrace is how long a client whose connection broke waits to hear that the shop died.
const deathGrace = 2 * time.Second

// sendRequests returns when every request has an answer, or both shops are
// dead. Each client keeps to one shop for as long as that lives, so a frozen
// shop holds up only its own half.
func (d *driver) sendRequests() {
	web := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: d.Clients}}
	var sent atomic.Int64
	var clients sync.WaitGroup
	for client := range d.Clients {
		clients.Go(func() {
			for request := int(sent.Add(1)); request <= d.Stock; request = int(sent.Add(1)) {
				shop := client % len(d.shops)
				if d.Fault != "" && request == d.Stock/3+1 {
					shop = 0 // so that at least one more sale reaches the trap
					d.setTrap(strikeRequest{d.Fault, shop})
				}
				if !d.buy(web, client, shop) && !d.buy(web, client, 1-shop) {
					return
				}
			}
		})
	}
	clients.Wait()
}

// buy sends one request and counts its answer. It reports false if the shop is dead.
func (d *driver) buy(web *http.Client, client, shop int) bool {
	s := d.shops[shop]
	if s.alive.Err() != nil {
		return false
	}
	var trap Fault
	d.update(func(*Report) { trap, d.traps[shop] = d.traps[shop], "" })
	got, err := post(web, fmt.Sprintf("%s?thread=%d&trap=%s", s.url, client+1, trap))
	if err != nil {
		select {
		case <-s.alive.Done():
			d.update(func(r *Report) {
				if !d.closing {
					r.CutOff++
				}
			})
			return false
		case <-time.After(deathGrace):
		}
	}
	d.update(func(r *Report) {
		r.Answered++
		if got.Sold {
			r.Sold++
		} else {
			r.Unsold++
		}
		r.Waited += got.Waited
		r.Aborts, r.Hops = r.Aborts+got.Aborts, r.Hops+got.Hops
		r.WorstWait = max(r.WorstWait, got.Waited)
		d.commands[shop] = max(d.commands[shop], got.Commands)
		r.Commands = d.commands[0] + d.commands[1]
		d.lastActivity = time.Now()
	})
	return true
}

func post(web *http.Client, url string) (got answer, err error) {
	response, err := web.Post(url, "", nil)
	if err != nil {
		return got, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil {
		err = json.Unmarshal(body, &got)
	}
	return got, err
}
