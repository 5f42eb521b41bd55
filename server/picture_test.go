package server_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestAPictureIsADownloadThatKeepsAHiddenFixHidden(t *testing.T) {
	c := startClass(t)
	const path = "/lessons/setnx/picture?side=fixed&step=2"
	reply := c.visitor().Get(path)
	reply.Want(http.StatusOK, "<svg", english("side.fixed"))
	if got := reply.Header.Get("Content-Disposition"); got != "attachment; filename=locklab-setnx-fixed-step-2.svg" {
		t.Errorf("it is sent as %q", got)
	}
	c.instructor.Instruct("hiding-set", "true")
	if picture := c.join("Ann").Get(path).Want(http.StatusOK, english("side.buggy")); strings.Contains(picture, english("side.fixed")) {
		t.Error("a student got the fix")
	}
}
