package backup

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
)

// Only one process can have classes.db open, so a backup of a running server goes through that
// server. It listens on loopback, at a secret path that it writes into this file of the data
// folder. Whoever can read the file could read the database too.
const addressFile = "backup-address"

// statusOf carries the errors that a caller tells apart.
var statusOf = map[error]int{classlog.ErrNoLog: http.StatusNotFound, classlog.ErrExists: http.StatusConflict}

// Offer lets Reach use the store of a data folder, until stop is called.
func Offer(folder string, store Store) (stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	base, path := "/"+rand.Text()+"/", filepath.Join(folder, addressFile)
	if err := os.WriteFile(path, []byte("http://"+listener.Addr().String()+base), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	routes := http.NewServeMux()
	handle(routes, "GET "+base+"{$}", func(r *http.Request) ([]string, error) { return store.Codes(r.Context()) })
	handle(routes, "GET "+base+"{code}", func(r *http.Request) ([]classlog.Record, error) {
		return store.ReadPage(r.Context(), r.PathValue("code"), r.FormValue("after"))
	})
	handle(routes, "PUT "+base+"{code}", func(r *http.Request) (nothing struct{}, err error) {
		var records [][]byte
		if err := gob.NewDecoder(r.Body).Decode(&records); err != nil {
			return nothing, err
		}
		return nothing, store.Create(r.Context(), r.PathValue("code"), records...)
	})
	handle(routes, "POST "+base+"{code}", func(r *http.Request) (nothing struct{}, err error) {
		record, err := io.ReadAll(r.Body)
		if err != nil {
			return nothing, err
		}
		return nothing, store.Append(r.Context(), r.PathValue("code"), record)
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends with stop
	return func() {
		_ = server.Close()
		_ = os.Remove(path) // one that is left is only read while another server has replaced it
	}, nil
}

func handle[T any](routes *http.ServeMux, pattern string, answer func(*http.Request) (T, error)) {
	routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		result, err := answer(r)
		if err == nil {
			_ = json.NewEncoder(w).Encode(result) // the client notices an answer that is cut short
			return
		}
		status := http.StatusInternalServerError
		for known, code := range statusOf {
			if errors.Is(err, known) {
				status = code
			}
		}
		http.Error(w, err.Error(), status)
	})
}

// remote is the address of a store that a server offers.
type remote string

// Reach returns the store of the server that has a data folder open.
func Reach(folder string) (Store, error) {
	address, err := os.ReadFile(filepath.Join(folder, addressFile))
	if err != nil {
		return nil, fmt.Errorf("the Lock Lab that is using %s cannot be asked, so stop it first: %w", folder, err)
	}
	return remote(address), nil
}

func (r remote) Codes(ctx context.Context) ([]string, error) {
	return ask[[]string](ctx, http.MethodGet, string(r), nil)
}

func (r remote) ReadPage(ctx context.Context, code, after string) ([]classlog.Record, error) {
	return ask[[]classlog.Record](ctx, http.MethodGet, string(r)+code+"?after="+after, nil)
}

func (r remote) Create(ctx context.Context, code string, records ...[]byte) error {
	body, to := io.Pipe() // the request closes it
	go func() { to.CloseWithError(gob.NewEncoder(to).Encode(records)) }()
	_, err := ask[struct{}](ctx, http.MethodPut, string(r)+code, body)
	return err
}

func (r remote) Append(ctx context.Context, code string, data []byte) error {
	_, err := ask[struct{}](ctx, http.MethodPost, string(r)+code, bytes.NewReader(data))
	return err
}

func ask[T any](ctx context.Context, method, address string, body io.Reader) (result T, err error) {
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return result, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		// The outer error would show the secret path.
		return result, fmt.Errorf("the Lock Lab that has the folder does not answer: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		err = json.NewDecoder(response.Body).Decode(&result)
		return result, err
	}
	for known, code := range statusOf {
		if response.StatusCode == code {
			return result, known
		}
	}
	cause, _ := io.ReadAll(response.Body)
	return result, errors.New(strings.TrimSpace(string(cause)))
}
