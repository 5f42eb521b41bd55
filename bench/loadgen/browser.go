package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/server/socket"
)

// browser is one person's device, with its own cookies and connections.
type browser struct {
	server *server
	lang   string
	client *http.Client
}

// newBrowser reads English for even numbers, and Chinese for odd ones.
func newBrowser(s *server, number int) *browser {
	jar, _ := cookiejar.New(nil) // fails only for bad options
	return &browser{s, []string{"en", "zh"}[number%2], &http.Client{
		Jar: jar, Transport: &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// send returns the answer's body. A refusal is an error, so it is never timed as a success.
func (b *browser) send(ctx context.Context, method, path string, form url.Values) (string, error) {
	return b.sendBody(ctx, method, path, "application/x-www-form-urlencoded", form.Encode())
}

func (b *browser) sendBody(ctx context.Context, method, path, contentType, content string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, b.server.url+path, strings.NewReader(content))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Accept", "text/plain")
	request.Header.Set("Accept-Language", b.lang)
	response, err := b.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		told := refusal{Message: fmt.Sprintf("%.200s", body), Temporary: response.StatusCode == http.StatusServiceUnavailable}
		return "", fmt.Errorf("%s: %s: %w", path, response.Status, told)
	}
	return string(body), err
}

func (b *browser) post(ctx context.Context, path string, form url.Values) error {
	_, err := b.send(ctx, http.MethodPost, path, form)
	return err
}

// page is an open socket.
type page struct{ *socket.Conn }

// open returns once the page has been greeted. It closes when ctx ends.
func (b *browser) open(ctx context.Context, path string) (page, error) {
	conn, err := socket.Dial(ctx, b.client, b.server.url+path, http.Header{"Accept-Language": {b.lang}})
	if err != nil {
		return page{}, err
	}
	context.AfterFunc(ctx, conn.Close)
	_, err = page{conn}.next(ctx)
	return page{conn}, err
}

func (b *browser) openLesson(ctx context.Context, link links.Link) (page, error) {
	return b.open(ctx, strings.Replace(link.String(), "?", "/live?layout=wide&", 1))
}

// visit loads a lesson's page and then opens its socket, as following a link does.
func (b *browser) visit(ctx context.Context, link links.Link) (page, error) {
	if _, err := b.send(ctx, http.MethodGet, link.String(), nil); err != nil {
		return page{}, err
	}
	return b.openLesson(ctx, link)
}

// keepTrying asks again after each temporary refusal, as a page does.
func keepTrying(ask func() error) error {
	for {
		err := ask()
		if told, ok := errors.AsType[refusal](err); !ok || !told.Temporary {
			return err
		}
		time.Sleep(time.Second)
	}
}

func (p page) next(ctx context.Context) (update, error) {
	message, err := p.Read(ctx)
	if err != nil {
		return update{}, err
	}
	return unpack(message)
}

// await reads updates until one contains the given HTML.
func (p page) await(ctx context.Context, part string) error {
	for {
		if u, err := p.next(ctx); err != nil || u.has(part) {
			return err
		}
	}
}

// drain reads until the page closes. This client answers pings only while it reads.
func (p page) drain(ctx context.Context) {
	for err := error(nil); err == nil; {
		_, err = p.Read(ctx)
	}
}

func (p page) ask(ctx context.Context, request play.Request) error {
	message, _ := json.Marshal(request) // a Request always encodes
	return p.Write(ctx, message)
}

func (p page) click(ctx context.Context, request play.Request) (update, error) {
	if err := p.ask(ctx, request); err != nil {
		return update{}, err
	}
	return p.next(ctx)
}

// inParallel does something for each of n people at once, and returns the first error.
func inParallel(n int, do func(i int) error) error {
	var group errgroup.Group
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}
