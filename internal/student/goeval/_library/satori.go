// Package uuid is github.com/satori/go.uuid, as it was released.
package uuid

import google "github.com/google/uuid"

type UUID = google.UUID

func NewV1() UUID { return google.Must(google.NewUUID()) }
func NewV4() UUID { return google.New() }
