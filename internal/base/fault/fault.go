// Package fault holds the errors that are meant for users. Each has a stable code, which the
// browser translates under the key "error.CODE".
package fault

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
)

// Error is a refusal, and the body of every failed API reply.
type Error struct {
	Code    string         `json:"code" doc:"Stable name of the cause."`
	Message string         `json:"message" doc:"The cause, in English."`
	Params  map[string]any `json:"params,omitempty" doc:"The values that the message mentions."`
	status  int
}

// New makes an error with any HTTP status. The message may hold {placeholders}, which With fills.
func New(status int, code, message string) *Error {
	return &Error{Code: code, Message: message, status: status}
}

// Invalid refuses input that can never be right.
func Invalid(code, message string) *Error { return New(http.StatusUnprocessableEntity, code, message) }

// Unauthorized refuses a caller who has not shown who they are.
func Unauthorized(code, message string) *Error { return New(http.StatusUnauthorized, code, message) }

// Forbidden refuses a known caller.
func Forbidden(code, message string) *Error { return New(http.StatusForbidden, code, message) }

// NotFound is for what does not exist, or must not be known to.
func NotFound(code, message string) *Error { return New(http.StatusNotFound, code, message) }

// Conflict refuses what the present state does not allow.
func Conflict(code, message string) *Error { return New(http.StatusConflict, code, message) }

// TooLarge refuses input past a size limit.
func TooLarge(code, message string) *Error {
	return New(http.StatusRequestEntityTooLarge, code, message)
}

// TooMany refuses a caller past a rate limit.
func TooMany(code, message string) *Error { return New(http.StatusTooManyRequests, code, message) }

// Unavailable refuses what may work later.
func Unavailable(code, message string) *Error {
	return New(http.StatusServiceUnavailable, code, message)
}

// With gives a copy that carries parameters, given as name, value, name, value…
func (e *Error) With(pairs ...any) *Error {
	filled := *e
	filled.Params = make(map[string]any, len(e.Params)+len(pairs)/2)
	maps.Copy(filled.Params, e.Params)
	var replacements []string
	for i := 0; i+1 < len(pairs); i += 2 {
		name := fmt.Sprint(pairs[i])
		filled.Params[name] = pairs[i+1]
		replacements = append(replacements, "{"+name+"}", fmt.Sprint(pairs[i+1]))
	}
	filled.Message = strings.NewReplacer(replacements...).Replace(e.Message)
	return &filled
}

func (e *Error) Error() string { return e.Message }

// Is matches by code, whatever the parameters.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// GetStatus gives the HTTP status.
func (e *Error) GetStatus() int { return e.status }
